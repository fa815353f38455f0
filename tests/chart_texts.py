"""The examples as studies, and all that their charts say."""

from pcagui.data.dataset import Role
from pcagui.data.origin import Origin
from pcagui.files.examples import EXAMPLES
from pcagui.files.reading.opening import read_dataset
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan, natural_colour
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View


def example_study(name, recipe=Recipe(), cut=Cut(), **view):
    dataset = read_dataset(Origin(EXAMPLES[name].path))
    label = natural_colour(dataset)
    view = View(**{"colour": label, "evaluated": label, **view})
    plan = Plan(dataset, recipe=recipe, cut=cut, view=view)
    return Study.of(plan, run_fit(dataset, recipe, (1.0,)))


def words_of(chart):
    """Its texts, its hint and a read-out, as one string."""
    read_out = chart.targets.describe(0) if chart.targets else ()
    return "\n".join(map(str, [*chart.texts(), chart.hint, *read_out]))


def own_names(study):
    """The words that come from the data, and so stay as they are in any language."""
    dataset = study.dataset
    names = [dataset.name, *(column.name for column in dataset.columns)]
    for index in dataset.having(Role.LABEL):
        names += dataset.categories(index).levels
    # A long name may be cut short.
    cut = [name[:length] + "…" for name in names for length in range(10, len(name))]
    return [name for name in [*names, *cut] if not name.isdigit()]
