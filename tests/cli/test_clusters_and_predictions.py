import numpy as np
import pandas as pd
import pytest
from labelled import values_of
from numpy.testing import assert_allclose
from samples import low_rank
from shells import words_in
from studies import study_of

from pcagui.cli import main
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.export import script_of_groups
from pcagui.files.export.scripts import fit_command, python_script
from pcagui.files.projects.project import save_project
from pcagui.results.groups import clusters
from pcagui.study.cut import Cut
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.view import View


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(low_rank(70, 5, 3, 0.5), columns=list("abcdy"))
    table.loc[4, "y"] = table.loc[9, "a"] = np.nan
    table[:60].to_csv("own.csv", index=False, float_format="%.3f")
    table[:60].to_csv("commas.csv", index=False, sep=";", decimal=",")
    table[60:].drop(columns="y").to_csv("new.csv", index=False)
    return tmp_path


def study_in(folder, file, asked, is_whole):
    origin = Origin(
        folder / file, ReadOptions(label=("y",)), None if is_whole else folder / "new.csv"
    )
    recipe = Recipe() if is_whole else Recipe(missing=Missing.DROP, excluded=Rows.of([1, 2]))
    return study_of(origin, recipe, Cut(3, frozenset([1]), clusters=asked, regressed="y"), View())


@pytest.mark.parametrize("asked", ["ward:4", "kmeans:5"])
@pytest.mark.parametrize(
    ("file", "is_whole", "limit"),
    [("commas.csv", True, 99), ("own.csv", False, 99), ("own.csv", False, 30)],
)
def test_the_script_and_the_command_give_the_same(
    folder, monkeypatch, asked, file, is_whole, limit
):
    for module in clusters, script_of_groups:
        monkeypatch.setattr(module, "MOST_ROWS", limit)
    study = study_in(folder, file, asked, is_whole)
    numbers, predicted = values_of(study, "scores")[:, -1], values_of(study, "predictions")[:, 0]
    exec(python_script(study), variables := {})
    assert_allclose(variables["cluster"], numbers)
    assert_allclose(variables["predicted"], predicted)
    assert main(words_in(fit_command(study))[1:]) == 0
    assert_allclose(pd.read_csv("scores.csv")["cluster"], numbers)
    assert_allclose(pd.read_csv("predictions.csv")["predicted"], predicted)


def test_transform_gives_what_new_rows_get(folder):
    study = study_in(folder, "own.csv", "ward:4", is_whole=False)
    save_project(study, folder / "p.pcagui")
    outputs = ["--scores", "s.csv", "--table", "predictions=p.csv"]
    assert main(["transform", "p.pcagui", "new.csv", *outputs]) == 0
    assert_allclose(pd.read_csv("s.csv")["cluster"], values_of(study, "scores")[-10:, -1])
    assert_allclose(pd.read_csv("p.csv")["predicted"], values_of(study, "predictions")[-10:, 0])


def test_a_prediction_comes_with_its_verdict(folder):
    new = pd.read_csv("new.csv")
    new.loc[3, "a"] += 100
    new.to_csv("new.csv", index=False)
    assert main(["fit", "own.csv", "--regress=y", "--components=3", "--save=p.pcagui"]) == 0
    outputs = ["--diagnostics", "d.csv", "--table", "predictions=p.csv"]
    assert main(["transform", "p.pcagui", "new.csv", *outputs]) == 0
    verdicts = pd.read_csv("p.csv")["past a limit"]
    assert verdicts[3] == 1 and verdicts.sum() < 4
    assert verdicts.equals(pd.read_csv("d.csv")["past a limit"])


def test_csv_under_the_name_of_another_format_is_said_to_be_csv(folder, capsys):
    assert main(["fit", "own.csv", "--scores", "scores.sav"]) == 0
    assert "scores.sav is CSV" in capsys.readouterr().err
