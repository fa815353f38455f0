"""What each release stored still opens, whole, and gives the scores that it gave then."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from studies import assert_same, scores_of

from pcagui.charts.marks.chart import Labels
from pcagui.charts.pages import figure_of
from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.files.export.csv_export import write_csv
from pcagui.files.projects.project import open_project, save_project
from pcagui.files.projects.recovery import Settings
from pcagui.files.projects.style_file import read_style
from pcagui.results.tables import TABLES
from pcagui.study.fit import run_fit
from pcagui.study.study import Study
from pcagui.study.view import Measure

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "version-1", HERE / "version-2"


def each_project_with(suffix, folders="version-*"):
    projects = [
        path.with_name(path.name.removesuffix(suffix) + ".pcagui")
        for path in sorted(HERE.glob(f"{folders}/*{suffix}"))
    ]
    ids = [f"{path.parent.name}-{path.stem}" for path in projects]
    return pytest.mark.parametrize("project", projects, ids=ids)


def assert_same_file(found, expected):
    pd.testing.assert_frame_equal(pd.read_csv(found), pd.read_csv(expected), rtol=1e-9, atol=1e-11)


def stored_in(project):
    with zipfile.ZipFile(project) as archive:
        return json.loads(archive.read("project.json"))


def assert_keeps(later, earlier):
    """A later release may add keys."""
    if isinstance(earlier, dict):
        for key, value in earlier.items():
            assert_keeps(later[key], value)
    elif isinstance(earlier, list):
        for pair in zip(later, earlier, strict=True):
            assert_keeps(*pair)
    else:
        assert later == earlier


@each_project_with(".scores.csv")
def test_the_scores_are_those_of_the_release(tmp_path, project):
    write_csv(TABLES["scores"].make(open_project(project), silent), tmp_path / "scores.csv")
    assert_same_file(tmp_path / "scores.csv", project.with_suffix(".scores.csv"))


@each_project_with(".new.csv")
def test_new_rows_get_the_scores_of_the_release(tmp_path, project):
    files = project, project.with_name("new.csv")
    assert main(["transform", *map(str, files), "--na=-999", f"--scores={tmp_path / 's'}"]) == 0
    assert_same_file(tmp_path / "s", project.with_suffix(".new.csv"))


@each_project_with(".pcagui")
def test_saving_again_loses_nothing(tmp_path, project):
    study = open_project(project)
    save_project(study, tmp_path / "again.pcagui")
    assert_same(study, open_project(tmp_path / "again.pcagui"))


@each_project_with(".pcagui", "version-2")
def test_every_stored_value_is_written_again(tmp_path, project):
    save_project(open_project(project), tmp_path / "again.pcagui")
    stored = stored_in(project)
    del stored["written_by"]
    assert_keeps(stored_in(tmp_path / "again.pcagui"), stored)


@pytest.mark.parametrize("path", ["/data/plain.csv", "C:/data/plain.csv"])
def test_a_source_on_another_system_is_written_again(tmp_path, path):
    study = open_project(SECOND / "kernel.pcagui")
    plan = replace(study.plan, origin=Origin(Path(path)))
    save_project(replace(study, plan=plan), tmp_path / "again.pcagui")
    assert stored_in(tmp_path / "again.pcagui")["source"]["file"] == path


@each_project_with(".settings")
def test_settings_left_by_a_crash_are_restored(tmp_path, project):
    kept = Settings.read(project.with_suffix(".settings"))
    plan = replace(kept, project=Path(shutil.copy(project, tmp_path))).restored(silent)
    restored = Study.of(plan, run_fit(plan.dataset, plan.recipe, plan.goals))
    saved = open_project(project)
    assert (plan.cut, plan.view, plan.style) == (saved.plan.cut, saved.view, saved.plan.style)
    assert plan.tour == saved.plan.tour
    assert_allclose(scores_of(restored), scores_of(saved), atol=1e-9)


def test_stored_titles_ranges_and_moved_labels_still_find_their_charts():
    study = open_project(SECOND / "styled.pcagui")
    scores, circle = figure_of(study, study.view.open_page).charts
    assert (str(scores.title), str(scores.x.title), str(scores.caption)) == (
        "My title",
        "My axis",
        "",
    )
    assert scores.x.extent == (-9, 9)
    assert (str(scores.legend[0].heading), str(scores.legend[1].text)) == ("My heading", "Treated")
    pins = [mark.pins for mark in circle.marks if isinstance(mark, Labels) and mark.pins]
    assert pins == [{"450 nm": (1.5, -2)}]


def test_a_stored_style_file_is_read_whole():
    saved, plan = (
        read_style(SECOND / "styled.pcastyle"),
        open_project(SECOND / "styled.pcagui").plan,
    )
    assert saved.style == plan.style
    assert saved.applied_to(plan).view == replace(plan.view, colour_by=Measure.COS2)


def test_a_sample_of_format_1_knows_its_rows():
    dataset = open_project(FIRST / "sample.pcagui").dataset
    assert dataset.sample.total == 80
    assert_allclose(dataset.sample.rows + 1, dataset.numbers[:, dataset.index("row")])


def test_a_stored_remedy_adds_to_the_missing_codes():
    study = open_project(FIRST / "dropped.pcagui")
    (remedy,) = [n.remedy for n in study.analysis.notes if n.remedy and "-999" in n.text]
    options = study.plan.origin.options.amended({"na": ["-200"]}).amended(remedy.options)
    assert options.na == ("-200", "-999")
