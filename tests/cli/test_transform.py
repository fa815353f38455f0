from contextlib import chdir
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA as Oracle
from studies import cuts, recipes, study_of, write_table

from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.projects.project import save_project
from pcagui.results.tables import TABLES


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("transform")


@settings(max_examples=30)
@given(recipes, cuts, st.booleans())
def test_it_agrees_with_projecting_in_the_window(folder, recipe, cut, gaps):
    origin = Origin(write_table(folder / "t.csv", gaps=gaps), ReadOptions(na=("-200",)))
    new = write_table(folder / "new.csv", 6, seed=1, order=slice(None, None, -1))
    save_project(study_of(origin, recipe, cut), folder / "p")
    together = study_of(replace(origin, new_rows=new), recipe, cut)
    with chdir(folder):
        assert main(["transform", "p", "new.csv", "--scores", "s", "--diagnostics", "d"]) == 0
    for file, title in ("s", "scores"), ("d", "diagnostics"):
        table, found = TABLES[title].make(together, silent), pd.read_csv(folder / file)
        assert list(found) == ["sample", "kind", *table.value_names]
        expected = table.values(np.flatnonzero(together.fit.rows >= 30))
        assert_allclose(found[list(table.value_names)], expected, rtol=1e-6, atol=1e-7)


@pytest.fixture
def transform(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text("a,b,c\n1.5,2,3\n2,1,5\n4,4,4\n0,3,1\n")
    assert main(["fit", "t.csv", "--components", "2", "--save", "p.pcagui"]) == 0
    (tmp_path / "t.csv").unlink()

    def run(text, options="--scores s.csv", status=0):
        (tmp_path / "new.csv").write_text(text)
        assert main(["transform", "p.pcagui", "new.csv", *options.split()]) == status
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize("text", ["c;extra;b;a\n2;9;2,5;\n", "a,b,c\n?,2.5,2\n"])
def test_one_row_with_a_gap_takes_the_saved_mean(transform, text):
    assert "Filled 1 missing cell" in transform(text)
    oracle = Oracle(2).fit([[1.5, 2, 3], [2, 1, 5], [4, 4, 4], [0, 3, 1]])
    assert_allclose(pd.read_csv("s.csv"), oracle.transform([[1.875, 2.5, 2]]))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("a,b,C\n1,2,3\n", "--scores s.csv", "lacks the analysed “c”. It has “C”"),
        ("1,2,3\n4,5,6\n", "--scores s.csv", "no header"),
        ("a,b,c\n1,inf,3\n", "--scores s.csv", "infinite on line 2"),
        ("a,b,c\n1,2,3\n", "--scores p.pcagui", "is the input"),
        ("a,b,c\n1,2,3\n1,-1e308,3\n", "--diagnostics d", "too far from the fitted rows on line 3"),
        ("a,b,c\n1,2,3\n", "", "Name a file"),
    ],
)
def test_refusals(transform, text, options, cause):
    assert cause in transform(text, options, status=2)


def test_an_analysed_column_that_looks_like_an_index_is_still_analysed(transform, tmp_path):
    (tmp_path / "t.csv").write_text("name,run,b\np,1.5,2\nq,2,1\nr,4,4\n")
    assert main(["fit", "t.csv", "--components", "2", "--save", "p.pcagui"]) == 0
    transform("run,b\n1,7\n2,5\n3,9\n")
    oracle = Oracle(2).fit([[1.5, 2], [2, 1], [4, 4]])
    assert_allclose(pd.read_csv("s.csv"), oracle.transform([[1, 7], [2, 5], [3, 9]]))


@pytest.mark.parametrize("way", ["--stream", "--no-stream"])
def test_with_no_header_an_empty_column_keeps_its_place(transform, tmp_path, way):
    rows = np.array([[1.5, 2, 3], [2.5, 1, 5.5], [4, 4.5, 4], [0, 3, 1]])
    np.savetxt("t.csv", np.insert(rows, 1, np.nan, axis=1))
    assert main(["fit", "t.csv", "--components", "2", "--save", "p.pcagui"]) == 0
    transform("NaN 9.5 2.5 NaN\n", f"--scores s.csv {way}")
    assert_allclose(pd.read_csv("s.csv"), Oracle(2).fit(rows).transform([[2, 2.5, 3.375]]))
