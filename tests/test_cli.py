import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.decomposition import PCA as Oracle

import pcagui
from pcagui.cli import main
from pcagui.files.examples import EXAMPLES

IRIS = EXAMPLES["iris"].path


@pytest.fixture
def fit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, options="", status=0):
        if isinstance(source, str):
            (tmp_path / "in.csv").write_text(source, encoding="utf-8")
            source = "in.csv"
        assert main(["fit", str(source), *options.split()]) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("name", "load"), [("iris", load_iris), ("wine", load_wine), ("digits", load_digits)]
)
def test_the_examples_are_the_published_data(name, load):
    table = pcagui.read_table(EXAMPLES[name].path)
    assert np.array_equal(table.values, load().data)
    assert len(table.labels) == 1


def test_json_and_every_file_agree_with_scikit_learn(fit):
    files = "--scores s.csv --loadings l.csv --reconstruction r.csv --variance-table v.csv"
    result = json.loads(fit(IRIS, f"--json --flip 2 --whiten {files}").out)
    data = load_iris().data
    oracle = Oracle(2, whiten=True).fit(data)
    components = oracle.components_ * [[1], [-1]]
    assert_allclose(result["components"], components)
    assert_allclose(result["explained_variance"], Oracle().fit(data).explained_variance_)
    assert_allclose(pd.read_csv("s.csv", index_col=0), oracle.transform(data) * [1, -1])
    assert_allclose(pd.read_csv("l.csv", index_col=0), components.T)
    assert_allclose(pd.read_csv("r.csv"), oracle.inverse_transform(oracle.transform(data)))
    assert_allclose(pd.read_csv("v.csv")["ratio"][:2], oracle.explained_variance_ratio_)


def test_correlation_loadings_are_correlations_and_say_so(fit):
    fit(IRIS, "--scale pareto --loadings l.csv --loadings-kind correlations --scores s.csv")
    loadings, scores = pd.read_csv("l.csv", index_col=0), pd.read_csv("s.csv", index_col=0)
    assert "correlations" in loadings.index.name
    assert_allclose(loadings, np.corrcoef(load_iris().data.T, scores.T)[:4, 4:])


def test_the_short_table_goes_to_stdout_and_notes_to_stderr(fit):
    out, err = fit(IRIS, "--scale unit")
    assert "2.9185   72.96%" in out
    assert "“species” holds text" in err


def test_dropped_rows_are_numbered(fit):
    said = fit("a,b\n1.5,2\n,3\n4,1\n2,8\n", "--missing drop --scores s.csv").err
    assert "Dropped 1 row with missing cells: 1 in “a”, on line 3" in said
    assert pd.read_csv("s.csv")["row"].tolist() == [1, 3, 4]


def test_more_components_than_the_rank_keeps_the_rank(fit):
    out, err = fit("a,b,c\n1.5,3,1\n2,4,5\n4,8,2\n3,6,9\n", "--components 3 --json")
    assert json.loads(out)["n_components"] == 2
    assert "rank 2" in err


def test_roles_override_the_guesses(fit):
    text = "class,a,b,c\n1,1.5,3,1\n2,2,4,5\n1,4,7,2\n2,3,6,9\n"
    out, _ = fit(text, "--use class --label a --ignore b --json --scores s.csv")
    assert json.loads(out)["feature_names"] == ["class", "c"]
    assert pd.read_csv("s.csv", dtype=str)["a"].tolist() == ["1.5", "2", "4", "3"]


GOOD = "a,b\n1.5,2\n2,1\n4,7\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", "", "empty"),
        ("a,b\n", "", "no rows"),
        ("a,b\n1,2\n", "", "at least 2 rows"),
        ("a,b\nx,y\nz,w\n", "", "no numeric column"),
        ("a,b\n0.1,2\n0.1,2\n0.1,2\n", "", "constant"),
        ("a,b\n1,2\n3,-Inf\n4,1\n", "", "“b” is infinite on line 3"),
        ("a,b\n1,2e200\n3,1e200\n4,7e200\n", "", "“b” is too large"),
        (GOOD, "--components 3", "at most 2"),
        (GOOD, "--variance 95", "at most 1"),
        (GOOD, "--flip 0", "no component 0"),
        (GOOD, "--label c", "no column “c”"),
        (GOOD, "--label a --use a", "two roles"),
        (GOOD, "--scores ./in.csv", "is the input file"),
        (GOOD, "--scores nowhere/s.csv", "nowhere does not exist"),
        (GOOD, "--scores .", "is a folder"),
        (GOOD, "--scores s.csv --loadings s.csv", "Two outputs"),
    ],
)
def test_bad_input_gets_a_sentence_and_writes_nothing(fit, tmp_path, text, options, cause):
    out, err = fit(text, options, status=2)
    assert cause in err
    assert not out
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def python(code):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return subprocess.run([sys.executable, *code], env=environment, capture_output=True, text=True)


def test_only_what_is_needed_is_imported():
    loaded = "print(sorted({'PySide6', 'polars', 'sklearn', 'matplotlib'} & set(sys.modules)))"
    fit = f"from pcagui.cli import main; main(['fit', {str(IRIS)!r}])"
    lines = python(["-c", f"import sys, pcagui; {loaded}; {fit}; {loaded}"]).stdout.splitlines()
    assert (lines[0], lines[-1]) == ("[]", "['polars']")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message():
    done = python(["-m", "pcagui"])
    assert done.returncode == 2
    assert "no display" in done.stderr
