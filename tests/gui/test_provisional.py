"""The picture that is shown while a large file is read."""

import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from samples import low_rank
from sklearn.decomposition import PCA

from pcagui.data.origin import Origin
from pcagui.files import head_start
from pcagui.files.examples import EXAMPLES
from pcagui.files.reading import glimpse
from pcagui.gui.commands import opening
from pcagui.study import whitened

ROWS = 20_000
VALUES = low_rank(ROWS, 4, 2, 0.3).round(4)


@pytest.fixture(autouse=True)
def small_is_large(monkeypatch):
    monkeypatch.setattr(head_start, "LARGE_BYTES", 100_000)
    monkeypatch.setattr(glimpse, "BYTES_AT_EACH", 256)


@pytest.fixture
def reading(monkeypatch):
    """The whole file is read only once this is set."""
    gate, read = threading.Event(), opening._read

    def held(origin, progress):
        if origin.name.startswith("large"):
            gate.wait(30)
        return read(origin, progress)

    monkeypatch.setattr(opening, "_read", held)
    yield gate
    gate.set()


def write(path, values=VALUES):
    frame = pd.DataFrame(values).add_prefix("v").assign(half=np.repeat(["a", "b"], ROWS // 2))
    if path.suffix == ".csv":
        frame.to_csv(path, index=False)
    else:
        import polars as pl

        pl.DataFrame(frame.to_dict("list")).write_parquet(path, row_group_size=1000)
    return path


def glimpsed(app, path):
    app.window.importer.open_file(path)
    app.qtbot.waitUntil(lambda: app.window.workspace.is_provisional, timeout=30_000)
    return app


@pytest.mark.parametrize("name", ["large.csv", "large.parquet"])
def test_it_has_rows_from_across_the_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(glimpse, "PARQUET_CELLS", 5000)
    dataset = glimpse.glimpse(Origin(write(tmp_path / name)))
    assert len(dataset) < ROWS / 5
    assert set(map(tuple, dataset.values())) <= set(map(tuple, VALUES))
    assert 0.4 < dataset.texts(dataset.index("half")).count("b") / len(dataset) < 0.6


def test_it_is_marked_cannot_be_kept_and_gives_way_to_the_exact_one(app, tmp_path, reading):
    glimpsed(app, write(tmp_path / "large.csv"))
    assert app["scores_view"].isVisible()
    assert "provisional picture" in app.texts()
    assert app.window.property("busy")
    commands = "save", "export_scores", "report", "save_figure", "copy_figure", "copy_script"
    assert not any(app.action(id).isEnabled() for id in commands)
    assert not app["flip_sign"].isEnabled()
    assert not app.window.workspace.unsaved_work
    reading.set()
    app.wait().qtbot.waitUntil(lambda: not app.window.property("busy"))
    assert_allclose(app.study.fit.model.variances, PCA().fit(VALUES).explained_variance_)
    assert "provisional" not in app.texts().lower()
    assert app["flip_sign"].isEnabled()
    assert not app.window.isWindowModified()


def test_no_axis_turns_round(app, tmp_path, reading):
    """The first rows, of which the glimpse has most, give PC1 its largest weight elsewhere."""
    along = np.random.default_rng(0).normal(size=ROWS)
    slope = np.where(np.arange(ROWS) < 100, -1.5, -0.99)
    path = write(tmp_path / "large.csv", np.c_[along, slope * along].round(4))
    before = glimpsed(app, path).study.analysis.kept.components[0]
    reading.set()
    assert before[1] > 0 > PCA().fit(pd.read_csv(path)[["v0", "v1"]]).components_[0, 1]
    assert app.wait().study.analysis.kept.components[0] @ before > 0.99


def test_cancel_brings_back_the_work_before(iris, tmp_path, reading):
    plan = iris.press("flip_sign").study.plan
    glimpsed(iris, write(tmp_path / "large.csv")).window.cancel()
    assert iris.study.plan is plan
    assert iris.command("undo").study.plan.cut.flips == frozenset()


def test_a_file_that_fails_later_leaves_only_its_error(app, tmp_path, reading):
    path = write(tmp_path / "large.csv")
    path.write_bytes(path.read_bytes() + b"1,2,3,4,5,6,7,8\n1,2,3,4,b\n" * 3)
    glimpsed(app, path)
    reading.set()
    assert app.wait().study is None
    assert "was not opened" in app.problem
    assert not app["scores_view"].isVisible()


def test_a_head_start_gives_the_same_table_or_leaves_the_error_to_the_window(app, tmp_path):
    origin = EXAMPLES["wine"].origin
    ahead = app.window.importer.head_start = head_start.HeadStart.on(origin)
    expected = pd.read_csv(origin.path).drop(columns="cultivar")
    assert_allclose(app.open_example("wine").study.fit.values, expected)
    assert ahead._child.returncode == 0
    (bad := tmp_path / "bad.csv").write_text("a,b\n")
    app.window.importer.head_start = head_start.HeadStart.on(Origin(bad))
    assert "no rows of data" in app.open(bad).problem


def test_a_late_component_of_a_large_table_is_projected_when_it_is_shown(
    app, tmp_path, monkeypatch
):
    monkeypatch.setattr(whitened, "MOST_CELLS_IN_FULL", 100)
    np.save(tmp_path / "t.npy", values := low_rank(200, 30, 30, 0.1))
    assert not app.open(tmp_path / "t.npy").study.fit.whitened.reaches(21)
    app.window.workspace.change_view(components=(20, 0))
    shown, expected = app.wait()["scores_view"].chart.targets.x, PCA().fit_transform(values)[:, 20]
    assert_allclose(shown, expected, rtol=1e-5)
