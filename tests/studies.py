"""Random studies of a table with every kind of column, for properties to hold on."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from samples import low_rank

from pcagui.core.basics import silent
from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.reading.opening import read_dataset
from pcagui.results.tables import TABLES
from pcagui.study.analysis import Loadings
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Log, Missing, Normalise, Recipe
from pcagui.study.study import Study
from pcagui.study.view import Ellipses, Layer, View

ODD_NAMES = ["<b>x</b>", "$a_1$", "_x", "=1+1", "a\"b'c", "温度"]
ROWS = 30


def write_table(path, rows=ROWS, seed=0, gaps=True, order=slice(None)):
    """Odd names for the columns and for the labels, with a gap, a stray word and a coded gap."""
    cells = np.exp(0.4 * low_rank(rows, 6, 2, 0.3, seed)).round(4).astype(object)
    if gaps:
        cells[1, 2], cells[2, 4], cells[3, 0] = "", "<LOD", -200
    lines = [["sample", "kind", *ODD_NAMES[order]]]
    lines += [[f"s{seed}-{i}", ODD_NAMES[i % 6], *row[order]] for i, row in enumerate(cells)]
    quoted = (('"' + str(cell).replace('"', '""') + '"' for cell in line) for line in lines)
    path.write_text("".join(",".join(line) + "\n" for line in quoted), "utf-8")
    return path


def study_of(origin, recipe=Recipe(), cut=Cut(), view=View(colour="kind"), group=""):
    plan = Plan(read_dataset(origin), origin, recipe, cut, view)
    plan = plan.with_group(group) if group else plan
    return Study.of(plan, run_fit(plan.dataset, recipe, plan.goals))


some_rows = st.lists(st.integers(0, ROWS - 1), max_size=5).map(Rows.of)
recipes = st.builds(
    Recipe,
    *map(st.sampled_from, (Scale, Missing, Log, Normalise, Solver)),
    seed=st.integers(0, 3),
    excluded=some_rows,
)
cuts = st.builds(
    Cut,
    keep=st.integers(1, 4) | st.sampled_from([0.5, 0.9, 1.0]),
    flips=st.frozensets(st.integers(0, 3)),
    whiten=st.booleans(),
)
views = st.builds(
    View,
    components=st.permutations([0, 1, 2]).map(lambda order: tuple(order[:2])),
    colour=st.sampled_from([None, "kind", "温度"]),
    hidden_layers=st.frozensets(st.sampled_from(Layer)),
    hidden_groups=st.frozensets(st.tuples(st.just("kind"), st.sampled_from(ODD_NAMES)), max_size=2),
    selection=some_rows,
    ellipses=st.sampled_from(Ellipses),
    loadings=st.none() | st.sampled_from(Loadings),
    image_shape=st.sampled_from([None, (2, 3)]),
    turn=st.tuples(st.floats(0, 360), st.floats(-90, 90)),
)


@st.composite
def studies(draw, folder):
    options = ReadOptions(na=("-200",), ignore=draw(st.sampled_from([(), ("=1+1",)])))
    table = write_table(folder / "it's.csv", gaps=draw(st.booleans()))
    new = write_table(folder / "new.csv", 5, seed=1, order=slice(None, None, -1))
    origin = Origin(table, options, draw(st.sampled_from([None, new])))
    group = draw(st.sampled_from(["", "<i>odd</i>"]))
    return study_of(origin, draw(recipes), draw(cuts), draw(views), group)


def scores_of(study):
    return TABLES["scores"].make(study, silent).values(slice(None))


def assert_same(one, other):
    assert replace(one.plan, dataset=other.plan.dataset, rule_basis=None) == other.plan
    assert one.analysis.notes == other.analysis.notes
    for index, column in enumerate(one.dataset.columns):
        twin = other.dataset.columns[index]
        assert (column.name, column.role, column.guess) == (twin.name, twin.role, twin.guess)
        assert one.dataset.texts(index) == other.dataset.texts(index)
    for name, value in vars(one.fit.model).items():
        assert_array_equal(value, getattr(other.fit.model, name))
    np.testing.assert_allclose(scores_of(one), scores_of(other), rtol=0, atol=1e-12)
