"""Several files as one table: streamed here, and on a cluster."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA as Oracle

from pcagui.files.projects.project import open_project
from pcagui.study.fit import run_fit

NUMBERS = list("abcde")


def assert_same_file(found, expected, atol=1e-9):
    found, expected = pd.read_csv(found), pd.read_csv(expected)
    pd.testing.assert_frame_equal(found, expected, rtol=0, atol=atol)


@pytest.mark.parametrize(
    "options",
    [
        "--scale range --whiten --flip 2",
        "--missing drop --scale unit",
        "--step fill:half-min --step top:4 --step msc",
        "--step size-factors --step batch:file",
    ],
)
def test_parts_give_the_answer_of_the_whole_table(run, on_cluster, frame, write_parts, options):
    frame.loc[[40, 1100], "b"] = np.nan  # The first is all that its part has.
    write_parts(frame)
    command = f"fit in --components 2 --json {options}"
    whole = json.loads(run(f"{command} --scores whole.csv").out)
    for how in [on_cluster] if "--step" in options else [on_cluster, "--stream"]:
        found = json.loads(run(f"{command} --scores s.csv {how}").out)
        assert found["n_samples"] == whole["n_samples"]
        assert found["feature_names"] == whole["feature_names"]
        assert_allclose(found["components"], whole["components"], atol=1e-9)
        assert_same_file("s.csv", "whole.csv")


def test_an_offset_of_a_billion_costs_no_digits(run, on_cluster, frame, write_parts):
    frame[NUMBERS] += 1e9
    write_parts(frame)
    pl.from_numpy(frame[NUMBERS].to_numpy(), NUMBERS).write_parquet("one.parquet")
    oracle = Oracle(svd_solver="full").fit(frame[NUMBERS] - 1e9)
    streamed = json.loads(run("fit one.parquet --stream --json").out)
    for source in "in", "one.parquet":
        found = json.loads(run(f"fit {source} --json {on_cluster}").out)
        assert_allclose(found["explained_variance"], oracle.explained_variance_, rtol=1e-11)
        assert_allclose(found["components"], streamed["components"], atol=1e-11)


def test_pieces_are_joined_or_left_in_an_empty_folder(run, on_cluster, frame, write_parts):
    frame.loc[1150, "kind"] = "é"
    write_parts(frame.rename(columns={"kind": 'a "kind", or so'}))
    Path("out").mkdir()
    run(f"fit in --components 2 --scores out --table prepared=p.csv {on_cluster}")
    pieces = sorted(Path("out").iterdir())
    assert [piece.name for piece in pieces] == [f"{n}-p{n}.csv" for n in range(1, 6)]
    scores = pd.concat(map(pd.read_csv, pieces), ignore_index=True)
    assert_allclose(scores[["PC1", "PC2"]], Oracle(2).fit_transform(frame[NUMBERS]), atol=1e-9)
    assert Path("p.csv").read_bytes().count("\ufeff".encode()) == 1
    assert_allclose(pd.read_csv("p.csv")[NUMBERS], frame[NUMBERS])
    assert "an empty folder" in run(f"fit in --scores out {on_cluster}", 2).err


def test_a_project_has_the_whole_model_and_a_sample(
    run, on_cluster, frame, write_parts, monkeypatch
):
    monkeypatch.setattr("pcagui.cli.streams.MOST_SAMPLED_ROWS", 60)
    write_parts(frame)
    said = run(f"fit in --components 2 --save p.pcagui {on_cluster}").err
    assert "sample of 60 of its 1,200 rows" in said
    study, oracle = open_project(Path("p.pcagui")), Oracle(2).fit(frame[NUMBERS])
    rows = study.dataset.sample.rows
    assert_allclose(study.fit.values, frame.loc[rows, NUMBERS])
    assert study.dataset.texts(study.dataset.index("kind")) == frame.kind[rows].tolist()
    assert_allclose(study.fit.model.variances[:2], oracle.explained_variance_)
    assert "fitted to all 1,200 rows" in study.fit.notes[0].text
    refit = run_fit(study.dataset, study.plan.recipe, (2,))
    assert not any("fitted to all" in note.text for note in refit.notes)
    assert any("sample of 60 of the 1,200" in note.text for note in refit.notes)

    # A gap in new rows is filled with the mean of all the rows, and not of the sample.
    new = frame.copy()
    new.loc[1100, "e"] = np.nan
    write_parts(new)
    run(f"transform p.pcagui in --scores s.csv --diagnostics d.csv {on_cluster}")
    expected = oracle.transform(new[NUMBERS].fillna(frame.e.mean()))
    assert_allclose(pd.read_csv("s.csv")[["PC1", "PC2"]], expected, atol=1e-9)
    run("transform p.pcagui in --diagnostics whole.csv")
    assert_same_file("d.csv", "whole.csv")


def test_dropped_rows_keep_their_numbers_across_parts(run, on_cluster, frame, write_parts):
    frame.loc[[40, 1100], "b"] = np.nan
    write_parts(frame)
    run("fit in --missing drop --stream --save p.pcagui --scores whole.csv")
    run(f"transform p.pcagui in --scores s.csv {on_cluster}")
    assert pd.read_csv("s.csv").row.tolist() == (frame.dropna().index + 1).tolist()
    assert_same_file("s.csv", "whole.csv")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("a,b,c,d,kind\n1,2,3,4,x\n", "It lacks “e”"),
        ("a,b,c,d,e,f,kind\n1,2,3,4,5,6,x\n", "It has “f”"),
        ("a,b,c,d,e,kind\n1,2,3,4,low,x\n2,3,4,5,high,y\n", "“e” holds mostly text"),
        ("a,b,c,d,e,kind\n" + "1,2,3,4,5.5 kg,x\n2,3,4,5,6.5 kg,y\n" * 2, "unit"),
        ("a;b;c;d;e;kind\n1,5;2,5;3,5;4,5;5,5;x\n", "decimal mark"),
        ("a,b,c,d,e,kind\n1,2,3,4,5,x\n1,2,3,4,5,6,7,x\n1,2,3,4,5,x\n", "ine 3"),
        ("a,b,c,d,e,kind\n1,2,3,4,inf,x\n", "line 2"),
        ("PAR1\x15 and no more", "damaged Parquet"),
    ],
)
def test_a_bad_part_is_named(run, on_cluster, frame, write_parts, content, said):
    write_parts(frame)
    Path("in/p6.csv").write_text(content)
    problem = run(f"fit in {on_cluster}", 2).err
    assert "p6.csv" in problem and said in problem


def test_a_failure_while_writing_leaves_the_old_file(run, on_cluster, frame, write_parts):
    write_parts(frame)
    run("fit in --save p.pcagui")
    Path("in/p6.csv").write_text("a,b,c,d,kind\n1,2,3,4,x\n")
    Path("s.csv").write_text("old")
    assert "p6.csv" in run(f"transform p.pcagui in --scores s.csv {on_cluster}", 2).err
    assert Path("s.csv").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["in", "p.pcagui", "s.csv"]


@pytest.mark.parametrize("option", ["--step pqn", "--method robust", "--transpose", "--no-stream"])
def test_what_cannot_be_spread_out_is_refused_by_name(run, on_cluster, frame, write_parts, option):
    write_parts(frame)
    assert option in run(f"fit in {option} {on_cluster}", 2).err


def test_spectra_are_not_taken_for_parts(run):
    Path("in").mkdir()
    for number in range(3):
        points = np.column_stack([np.arange(400, 450), np.sin(np.arange(50) + number)])
        np.savetxt(f"in/{number}.csv", points, "%g", ",", header="nm,signal", comments="")
    assert "seem to be spectra" in run("fit in --stream", 2).err
    assert "150 rows" in run("fit in --stream --combine parts --use signal").out
