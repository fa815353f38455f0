"""An exclusion stays with its row: after Reload, and in a sample."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from samples import low_rank
from shells import words_in
from studies import study_of

import pcagui
from pcagui.cli import main
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.export.scripts import fit_command
from pcagui.files.projects.project import open_project
from pcagui.files.reading.opening import read_dataset
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.study.recipe import Recipe
from pcagui.study.view import View

VALUES = low_rank(20, 4, 2, 0.5).round(3)
EDITED = VALUES.copy()
EDITED[5, 2] = 9


def write(path, values, index=False):
    pd.DataFrame(values, columns=list("abcd")).to_csv(path, index=index)
    return Origin(path)


def plan_of(origin):
    return study_of(
        origin, Recipe(excluded=Rows.of([5])), view=View(selection=Rows.of([5, 9]))
    ).plan


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize(
    ("later", "places"),
    [
        (np.insert(VALUES, 2, 1.5, axis=0), [6, 10]),
        (np.delete(VALUES, 0, axis=0), [4, 8]),
        (VALUES[::-1], [14, 10]),
        (np.insert(EDITED, 2, 1.5, axis=0), [6, 10]),
        (np.delete(VALUES, 5, axis=0), [None, 8]),
        (VALUES + 1, [None, None]),
    ],
)
def test_exclusions_and_groups_follow_their_rows(tmp_path, later, places, index):
    plan = plan_of(write(tmp_path / "t.csv", VALUES, index)).with_group("odd")
    origin = write(tmp_path / "t.csv", later, index)
    plan = plan.reread(read_dataset(origin), origin)
    assert plan.recipe.excluded.indices.tolist() == [at for at in places[:1] if at is not None]
    grouped = np.flatnonzero(np.array(plan.dataset.texts(plan.dataset.index("Group"))) == "odd")
    assert set(grouped) == set(places) - {None}
    assert any("exclusion is gone" in n.text for n in plan.dataset.reading_notes) == (not places[0])


def test_another_reading_of_the_same_lines_keeps_them(tmp_path):
    origin = write(tmp_path / "t.csv", np.abs(VALUES) + 1)
    plan, origin = plan_of(origin), replace(origin, options=ReadOptions(decimal=","))
    assert plan.reread(read_dataset(origin), origin).recipe.excluded == Rows.of([5])


@pytest.mark.parametrize("named", [False, True])
def test_a_sample_counts_rows_as_the_file_does(tmp_path, monkeypatch, capsys, named):
    monkeypatch.chdir(tmp_path)
    frame = pd.DataFrame(low_rank(200, 3, 2, 0.5), [f"s{i + 1}" for i in range(200)], list("abc"))
    frame.to_csv("t.csv", index=named)
    sample = pcagui.read_table("t.csv", sample=20, seed=4)
    assert not np.array_equal(sample.values, pcagui.read_table("t.csv", sample=20).values)
    wanted = next(iter(sample.labels.values()))[7]
    number = wanted.removeprefix("s")
    assert (
        main(f"fit t.csv --sample 20 --seed 4 --exclude-rows {number} --scores s --save p".split())
        == 0
    )
    scores = pd.read_csv("s", dtype=str)
    assert scores[scores["status"] == "excluded"].iloc[:, 0].tolist() == [wanted]
    saved = open_project(tmp_path / "p")
    assert "sample of 20 of the table’s 200 observations" in str(methods_paragraph(saved))
    assert main(words_in(fit_command(saved))[1:]) == 0
    pd.testing.assert_frame_equal(pd.read_csv("scores.csv"), pd.read_csv("s"))
