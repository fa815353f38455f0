"""The window, `fit`, `transform` and the copied script agree, whatever the steps and the method."""

import os
import shlex

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from PySide6.QtCore import QObject
from samples import low_rank

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import save_project
from pcagui.files.reading.opening import read_dataset
from pcagui.gui.state.workspace import Workspace
from pcagui.study.cut import Cut
from pcagui.study.history import Document
from pcagui.study.plan import Plan
from pcagui.study.recipe import Method, Missing, Recipe

EXAMPLES = int(os.environ.get("PCAGUI_AGREEMENT_EXAMPLES", "30"))
ROWS, COLUMNS = 36, 12
STEPS = (
    *("log2:1", "ln", "sqrt", "sum:100", "size-factors", "pqn", "clr", "snv", "msc", "detrend:1"),
    *("savgol:5,2,0", "savgol:5,2,1", "crop:402,418", "top:8", "present:0.98", "min-mean:0.01"),
    *("fill:median", "fill:half-min", "batch:run", "reverse:406 nm"),
)
recipes = st.builds(
    Recipe,
    scale=st.sampled_from(Scale),
    missing=st.sampled_from([Missing.MEAN, Missing.DROP]),
    method=st.sampled_from(Method),
    steps=st.lists(st.sampled_from(STEPS), max_size=4, unique=True).map(tuple),
    excluded=st.lists(st.integers(0, ROWS - 1), max_size=3).map(Rows.of),
)
cuts = st.builds(
    Cut, st.integers(1, 3), st.frozensets(st.integers(0, 2), max_size=2), whiten=st.booleans()
)


@pytest.fixture
def origin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values = np.exp(3 + 0.2 * low_rank(ROWS, COLUMNS, 3, 0.3))
    values[[2, 9], [1, 7]] = np.nan
    frame = pd.DataFrame(values, columns=[f"{400 + 2 * i} nm" for i in range(COLUMNS)])
    frame.assign(run=list("xyz") * (ROWS // 3)).to_csv("t.csv", index=False)
    return Origin(tmp_path / "t.csv")


def in_the_window(qtbot, plan):
    owner = QObject()
    workspace = Workspace(owner)
    workspace.open(lambda progress: (plan, Document(plan)))
    qtbot.waitUntil(lambda: not workspace.worker.busy, timeout=30_000)
    return workspace.study


def scores_in(name):
    return pd.read_csv(name).filter(regex="^PC").to_numpy()


@pytest.mark.skipif(os.name == "nt", reason="the command is quoted for another shell")
@settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
@given(recipes, cuts)
def test_every_way_in_gives_the_same_scores(qtbot, origin, recipe, cut):
    study = in_the_window(qtbot, Plan(read_dataset(origin), origin, recipe, cut))
    assume(study)
    shown = np.column_stack([study.analysis.scores(i) for i in range(study.analysis.count)])
    near = {"rtol": 0, "atol": 1e-7 * np.abs(shown).max()}

    assert main(shlex.split(fit_command(study))[1:]) == 0
    assert_allclose(scores_in("scores.csv"), shown, **near)

    script = {}
    exec(python_script(study), script)
    assert_allclose(script["scores"], shown, **near)

    save_project(study, origin.path.with_name("p.pcagui"), silent)
    pd.read_csv("t.csv").iloc[study.fit.rows].to_csv("again.csv", index=False)
    assert main(["transform", "p.pcagui", "again.csv", "--scores", "again-scores.csv"]) == 0
    assert_allclose(scores_in("again-scores.csv"), shown, **near)
