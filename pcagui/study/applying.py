"""Put another table through a fitted model, apart from the rows that it was fitted to."""

from dataclasses import replace

from pcagui.core.basics import Progress
from pcagui.data.dataset import Dataset
from pcagui.data.dataset_notes import dataset_notes
from pcagui.data.new_rows import with_roles_of
from pcagui.steps.step import State
from pcagui.study.cache import cache_latest
from pcagui.study.fit import Fit, require_near


def apply_model(fit: Fit, other: Dataset, progress: Progress) -> Fit:
    """The same model over the other table's rows, none of which is fitted."""
    dataset = with_roles_of(fit.dataset, other)
    prepared = fit.pipeline.run(dataset, lambda index, _: _state(fit, index, progress=progress))
    require_near(fit.model, prepared)
    # The remedies would change the recipe, which is the saved model's.
    notes = (*dataset_notes(dataset), *(replace(note, remedy=None) for note in prepared.notes))
    return replace(fit, **vars(replace(prepared, notes=notes)))


@cache_latest(4)
def _state(fit: Fit, index: int, *, progress: Progress) -> State:
    """Of a step that the fitted rows did not need, such as the filling of gaps."""
    recipe = fit.recipe
    _, table = fit.pipeline.before(index).fit(fit.dataset, recipe.excluded, recipe.seed, progress)
    return fit.pipeline.steps[index].learn(table.only(table.fitted), recipe.seed, progress)
