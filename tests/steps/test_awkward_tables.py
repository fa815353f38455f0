"""Tables on which a step could give a wrong answer, and look right."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import dataset_of, low_rank

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.column_axis import axis_of, numbers_in
from pcagui.results.folds import folds
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Recipe

VALUES = low_rank(24, 30, 3, 0.3)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(values, *steps, **recipe):
    return run_fit(dataset_of(values), Recipe(steps=steps, **recipe), (1.0,))


def table(values):
    frame = pd.DataFrame(values).add_prefix("v")
    return frame.set_axis([f"s{row}" for row in frame.index]).rename_axis("id")


def test_the_derivative_of_a_flat_stretch_is_zero():
    values = VALUES.copy()
    values[:, :15] = np.linspace(0.1, 7, 24)[:, None]
    assert_array_equal(fit(values, "savgol:5,2,1", scale=Scale.UNIT).values[:, :13], 0)


@pytest.mark.parametrize("gaps", [[], [0], [4, 5]])
@pytest.mark.parametrize("doses", [[-1000.1, 0.3, 1000.7], [-54.5, -3.2, 67.2]])
def test_a_column_that_only_tells_the_batches_apart_has_no_loading(doses, gaps):
    dose = np.tile(doses, 8)
    dose[gaps] = np.nan
    table(VALUES[:, :3]).assign(dose=dose, run=list("abc") * 8).to_csv("t.csv")
    options = "--step batch:run --scale unit --components 3 --loadings l.csv"
    assert main(["fit", "t.csv", *options.split()]) == 0
    assert_array_equal(pd.read_csv("l.csv", index_col=0).loc["dose"], 0)


def test_new_rows_take_their_batch_from_joined_labels():
    rows = table(VALUES[:, :4])
    rows.to_csv("t.csv")
    rows[:5].to_csv("new.csv")
    rows.assign(run=list("abc") * 8)[["run"]].to_csv("labels.csv")
    model = "t.csv --join labels.csv --step batch:run --components 2"
    assert main(f"fit {model} --scores own.csv --save p.pcagui".split()) == 0
    assert main(["transform", "p.pcagui", "new.csv", "--join=labels.csv", "--scores=s.csv"]) == 0
    own, new = (pd.read_csv(name)[["PC1", "PC2"]] for name in ("own.csv", "s.csv"))
    assert_allclose(new, own[:5])


@pytest.mark.parametrize(
    ("steps", "is_late"),
    [
        (("snv", "present:0.9"), True),
        (("snv", "fill:median"), True),
        (("present:0.9", "fill:median", "snv"), False),
        (("fill:median",), False),
    ],
)
def test_a_step_for_gaps_that_are_gone(steps, is_late):
    values = VALUES.copy()
    values[0, 0] = np.nan
    assert any("Move it up" in str(note.message) for note in fit(values, *steps).notes) == is_late


def test_a_step_that_fails_only_in_a_fold_says_so():
    values = VALUES.copy()
    values[1:, 0] = np.nan
    with pytest.raises(ValueError, match="Cross-validation leaves out some rows"):
        list(folds(fit(values, "fill:median"), np.arange(24), silent))


@pytest.mark.parametrize(
    ("form", "numbers"),
    [
        ("{:,} nm".format, range(980, 1040, 2)),
        ("{:,} nm".format, range(1100, 1160, 2)),
        (lambda number: f"{number:,}".replace(",", "."), range(980, 1040, 2)),
        (lambda number: f"{number:.3f} µm".replace(".", ","), np.arange(1, 4, 0.125)),
        (lambda number: f"{number:g}".replace(".", ","), np.arange(99, 103, 0.125)),
    ],
)
def test_a_mark_in_the_names_of_an_axis(form, numbers):
    names = list(map(form, numbers))
    assert_allclose(axis_of(names).numbers, numbers)
    assert_allclose(numbers_in(names), numbers)
