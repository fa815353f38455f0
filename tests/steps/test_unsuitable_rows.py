"""Excluding a row is a way out when it cannot be prepared."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import dataset_of
from shells import words_in
from studies import assert_same, scores_of, study_of

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.new_rows import with_new_rows
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import open_project, save_project
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.study.applying import apply_model
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Log, Missing, Normalise, Recipe
from pcagui.study.remedies import with_options
from pcagui.text.notes import InputError

COUNTS = np.random.default_rng(0).lognormal(3, 1, (20, 4)).round(3)
FAULTS = {
    "sums to 0": ([0, 0, 0, 0], Recipe(normalise=Normalise.SUM)),
    "flat": ([2, 2, 2, 2], Recipe(normalise=Normalise.SNV)),
    "logarithm": ([1, -3, 2, 5], Recipe(log=Log.LOG10, normalise=Normalise.SUM)),
    "infinite": ([1, np.inf, 2, 5], Recipe()),
}


def written(values, path):
    pd.DataFrame(values, columns=list("abcd")).to_csv(path, index=False)
    return Origin(path)


@pytest.mark.parametrize("missing", Missing)
@pytest.mark.parametrize("fault", FAULTS)
def test_an_excluded_row_is_as_good_as_deleted(fault, missing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells, recipe = FAULTS[fault]
    sound, recipe = COUNTS.copy(), replace(recipe, missing=missing)
    sound[10, 2] = np.nan
    without = written(sound, tmp_path / "sound.csv")
    expected = scores_of(study_of(without, replace(recipe, excluded=Rows.of([6])), Cut(2)))
    origin = written(np.insert(sound, 3, cells, axis=0), tmp_path / "faulty.csv")
    study = study_of(origin, replace(recipe, excluded=Rows.of([3, 7])), Cut(2))

    assert_allclose(scores_of(study), expected)
    notes = [note.text for note in study.analysis.notes]
    assert any("no scores for line 5:" in text and fault in text for text in notes)
    assert any("1 in “c”, on line 13" in text for text in notes)
    methods = str(methods_paragraph(study))
    assert "1 observation was excluded by the analyst, and could not be projected" in methods
    assert "1 observation was excluded by the analyst, and projected" in methods
    assert ("1 observation was removed for having missing" in methods) == (missing is Missing.DROP)

    exec(python_script(study), variables := {})
    assert_allclose(variables["scores"], expected, atol=1e-9)
    assert main(words_in(fit_command(study))[1:]) == 0
    exported = pd.read_csv("scores.csv")
    assert_allclose(exported[["PC1", "PC2"]], expected, atol=1e-9)
    assert 4 not in exported["row"].tolist()
    save_project(study, tmp_path / "a.pcagui")
    assert_same(open_project(tmp_path / "a.pcagui"), study)


def test_a_gap_in_a_row_that_is_left_out_is_not_said_to_be_filled(tmp_path):
    origin = written([*COUNTS, [-500, np.nan, 0, 0]], tmp_path / "t.csv")
    study = study_of(origin, Recipe(normalise=Normalise.SUM, excluded=Rows.of([20])))
    assert not any("Filled" in note.text for note in study.analysis.notes)
    assert "mean of their variable" not in str(methods_paragraph(study))


@pytest.mark.parametrize("fault", FAULTS)
def test_the_error_for_a_fitted_row_offers_to_exclude_it(fault):
    cells, recipe = FAULTS[fault]
    dataset = dataset_of([cells, *COUNTS, cells])
    with pytest.raises(InputError, match=r"row 22\..* You can exclude that row") as error:
        run_fit(dataset, replace(recipe, excluded=Rows.of([0])), (2,))
    plan = Plan(dataset, recipe=replace(recipe, excluded=Rows.of([0])))
    remedied = run_fit(dataset, with_options(plan, error.value.remedies[-1].options).recipe, (2,))
    assert_allclose(remedied.values, run_fit(dataset_of(COUNTS), recipe, (2,)).values)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_row_of_another_table_is_still_refused(fault):
    cells, recipe = FAULTS[fault]
    recipe, other = replace(recipe, excluded=Rows.of([0])), dataset_of([cells])
    with pytest.raises(InputError, match="row 1") as beneath:
        run_fit(with_new_rows(dataset_of(COUNTS), other), recipe, (2,))
    with pytest.raises(InputError, match="row 1") as apart:
        apply_model(run_fit(dataset_of(COUNTS), recipe, (2,)), other, silent)
    assert "exclude" not in f"{beneath.value} {apart.value}"
