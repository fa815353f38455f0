"""What each release stored still opens, whole, and gives the scores that it gave then."""

import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from studies import assert_same, scores_of

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.files.export.csv_export import write_csv
from pcagui.files.projects.project import open_project, save_project
from pcagui.files.projects.recovery import Settings
from pcagui.results.tables import TABLES
from pcagui.study.fit import run_fit
from pcagui.study.study import Study

FOLDER = Path(__file__).with_name("version-1")


def projects_with(suffix):
    return sorted(path.name.removesuffix(suffix) for path in FOLDER.glob(f"*{suffix}"))


def assert_same_file(found, expected):
    pd.testing.assert_frame_equal(pd.read_csv(found), pd.read_csv(expected), rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("name", projects_with(".scores.csv"))
def test_the_scores_are_those_of_the_release(tmp_path, name):
    study = open_project(FOLDER / f"{name}.pcagui")
    write_csv(TABLES["scores"].make(study, silent), tmp_path / "scores.csv")
    assert_same_file(tmp_path / "scores.csv", FOLDER / f"{name}.scores.csv")


@pytest.mark.parametrize("name", projects_with(".new.csv"))
def test_new_rows_get_the_scores_of_the_release(tmp_path, name):
    files = FOLDER / f"{name}.pcagui", FOLDER / "new.csv"
    assert main(["transform", *map(str, files), "--na=-999", f"--scores={tmp_path / 's'}"]) == 0
    assert_same_file(tmp_path / "s", FOLDER / f"{name}.new.csv")


@pytest.mark.parametrize("name", projects_with(".pcagui"))
def test_saving_again_loses_nothing(tmp_path, name):
    study = open_project(FOLDER / f"{name}.pcagui")
    save_project(study, tmp_path / "again.pcagui")
    assert_same(study, open_project(tmp_path / "again.pcagui"))


def test_settings_left_by_a_crash_are_restored(tmp_path):
    kept = Settings.read(FOLDER / "groups-joined.settings")
    project = shutil.copy(FOLDER / "groups-joined.pcagui", tmp_path)
    plan = replace(kept, project=Path(project)).restored(silent)
    restored = Study.of(plan, run_fit(plan.dataset, plan.recipe, plan.goals))
    saved = open_project(Path(project))
    assert (plan.cut, plan.view) == (saved.plan.cut, saved.view)
    assert_allclose(scores_of(restored), scores_of(saved), atol=1e-9)


def test_a_sample_of_format_1_knows_its_rows():
    dataset = open_project(FOLDER / "sample.pcagui").dataset
    assert dataset.sample.total == 80
    assert_allclose(dataset.sample.rows + 1, dataset.numbers[:, dataset.index("row")])


def test_a_stored_remedy_adds_to_the_missing_codes():
    study = open_project(FOLDER / "dropped.pcagui")
    (remedy,) = [n.remedy for n in study.analysis.notes if n.remedy and "-999" in n.text]
    options = study.plan.origin.options.amended({"na": ["-200"]}).amended(remedy.options)
    assert options.na == ("-200", "-999")
