"""A step that the package has never heard of gets all that the built-in ones have."""

from dataclasses import astuple, dataclass, replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from samples import dataset_of, low_rank
from sklearn.decomposition import PCA as Oracle
from studies import assert_same, scores_of, study_of

from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project, save_project
from pcagui.results.folds import folds
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.tables import TABLES
from pcagui.steps.catalogue import STEPS, parse_step, stored_step
from pcagui.steps.step import Output, Step
from pcagui.study.applying import apply_model
from pcagui.study.cut import Cut
from pcagui.study.recipe import Log, Missing, Normalise, Recipe
from pcagui.text.message import message
from pcagui.text.notes import InputError

VALUES = np.exp(low_rank(20, 4, 2, 0.3))


@dataclass(frozen=True)
class OverLargest(Step):
    name, heading = "over-largest", "Over the largest"
    learnt_by_column = ("largest",)
    label = "shares of the largest"
    can_be_undone = False

    def learn(self, fitted, seed, progress):
        return {"largest": fitted.values.max(axis=0)}

    def apply(self, table, state):
        return Output(table.values / state["largest"])

    def describe(self, result, own):
        yield message("Each variable was divided by its largest value.")

    def script(self, result, own, seed):
        yield "X = X / X[fitted].max(axis=0)"


LARGEST_ROW = int(VALUES[:, 0].argmax())
FITTED = np.delete(VALUES, LARGEST_ROW, axis=0)
ORACLE = Oracle(2).fit(FITTED / FITTED.max(axis=0))


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setitem(STEPS, OverLargest.name, OverLargest)
    np.savetxt(tmp_path / "t.csv", VALUES, delimiter=",")
    recipe = Recipe(steps=("over-largest",), excluded=Rows.of([LARGEST_ROW]))
    return study_of(Origin(tmp_path / "t.csv"), recipe, Cut(2))


def test_it_learns_from_the_fitted_rows_and_serves_all(study):
    assert_allclose(scores_of(study), ORACLE.transform(VALUES / FITTED.max(axis=0)))
    new = apply_model(study.fit, dataset_of(9 * VALUES[:3]), silent)
    assert_allclose(new.values, 9 * VALUES[:3] / FITTED.max(axis=0))


def test_it_reaches_the_project_the_script_and_the_methods(study, tmp_path):
    save_project(study, tmp_path / "p")
    assert_same(open_project(tmp_path / "p"), study)
    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], scores_of(study))
    assert "divided by its largest value" in str(methods_paragraph(study))


def test_it_reaches_the_command(study):
    assert "--step over-largest" in fit_command(study)


def test_a_fold_learns_it_again(study):
    positions = np.flatnonzero(study.fit.fitted)
    unseen = np.vstack([rows for _, rows in folds(study.fit, positions, silent)])
    second_largest, largest = np.sort(FITTED, axis=0)[-2:]
    assert_allclose(unseen.max(axis=0), largest / second_largest)


def test_what_cannot_be_undone_says_so(study):
    table = TABLES["reconstruction"].make(study, silent)
    assert "after shares of the largest" in str(table.remark)
    assert_allclose(table.values(slice(None)), ORACLE.inverse_transform(scores_of(study)))


@pytest.mark.parametrize("missing", Missing)
@pytest.mark.parametrize("log", Log)
@pytest.mark.parametrize("normalise", Normalise)
def test_each_step_is_read_back_from_its_text(missing, log, normalise):
    steps = replace(Recipe(), missing=missing, log=log, normalise=normalise).pipeline.steps
    assert [astuple(stored_step(str(step))) for step in steps] == list(map(astuple, steps))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("smooth", "The steps are"),
        ("drop", "The steps are"),
        ("sum:x", r"sum\[:TOTAL\]"),
        ("sum:0", "must be from"),
        ("log2:nan", "must be from"),
        ("log2:inf", "must be from"),
        ("top", "top:COUNT"),
        ("top:2.5", "top:COUNT"),
        ("top:0", "must be from"),
        ("crop:1", "crop:START,END"),
        ("snv:1", "Its form is snv"),
        ("fill:mean,1", "half-min"),
        ("present:80", "from 0 to 1"),
        ("savgol:10,2,1", "odd"),
        ("savgol:5,5,0", "less than the window"),
        ("savgol:5,1,2", "at least the derivative"),
    ],
)
def test_a_wrong_step_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_step(text)
