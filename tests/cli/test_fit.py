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
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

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
    fit(IRIS, "--scale pareto --correlations l.csv --scores s.csv")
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
        (GOOD, "--exclude-rows 2-4", "no row “2-4”"),
        (GOOD, "--exclude-rows 1,2", "leave 1 row"),
        (GOOD, "--evaluate b", "no classes"),
        (GOOD, "--confidence 95", "below 1"),
        (GOOD, "--components 1 --scores s.csv --varimax v.csv", "Varimax needs from 2"),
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


def test_charts_and_lessons_load_only_when_wanted():
    loaded = "print(any('.charts.plots' in name or '.lessons' in name for name in sys.modules))"
    fit = f"from pcagui.cli import main; main(['fit', {str(IRIS)!r}])"
    assert python(["-c", f"import sys; {fit}; {loaded}"]).stdout.splitlines()[-1] == "False"
    assert "biplot," in python(["-m", "pcagui", "fit", "--help"]).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_message():
    done = python(["-m", "pcagui"])
    assert done.returncode == 2
    assert "no display" in done.stderr


def test_published_figures_for_classifying_digits(fit):
    result = json.loads(fit(EXAMPLES["digits"].path, "--evaluate digit --seed 666 --json").out)
    found = result["evaluation"]
    assert (found["n_test"], found["correct_without_pca"]) == (450, 444)
    assert (found["correct"][1], found["correct"][27]) == (273, 441)


def test_evaluation_learns_from_the_training_rows_only(fit):
    wine = load_wine()
    values = np.where(np.random.default_rng(0).random(wine.data.shape) < 0.2, np.nan, wine.data)
    text = pd.DataFrame(values).add_prefix("x").assign(kind=wine.target).to_csv(index=False)
    fit(text, "--evaluate kind --scale unit --seed 3 --evaluation-table e.csv")
    test, train = np.split(np.random.RandomState(3).permutation(178), [45])

    def correct(count):
        steps = SimpleImputer(), StandardScaler(), Oracle(count), KNeighborsClassifier()
        model = make_pipeline(*steps).fit(values[train], wine.target[train])
        return np.sum(model.predict(values[test]) == wine.target[test])

    assert pd.read_csv("e.csv")["correct"].tolist() == [correct(k) for k in [13, *range(1, 14)]]


def test_contributions_and_cos2_follow_their_definitions(fit):
    kinds = "row-contributions", "row-cos2", "variable-contributions", "variable-cos2"
    fit(IRIS, "--components 2 " + " ".join(f"--{kind} {kind}" for kind in kinds))
    data = load_iris().data
    oracle = Oracle().fit(data)
    squares = oracle.transform(data) ** 2
    expected = [
        100 * squares / squares.sum(axis=0),
        squares / squares.sum(axis=1, keepdims=True),
        100 * oracle.components_.T**2,
        np.corrcoef(data.T, oracle.transform(data).T)[:4, 4:] ** 2,
    ]
    for kind, values in zip(kinds, expected, strict=True):
        assert_allclose(pd.read_csv(kind, index_col=0), values[:, :2])


def test_excluded_and_new_rows_are_projected_but_not_fitted(fit, tmp_path):
    (tmp_path / "new.csv").write_text("b,note,id,a\n3,x,t,9.5\n,y,u,1\n")
    text = "id,a,b\np,1.5,2\nq,2,1\nr,40,7\ns,3,5\nv,0,1\n"
    said = fit(text, "--exclude r --project new.csv --variance 1 --scores s.csv").err
    oracle = Oracle().fit([[1.5, 2], [2, 1], [3, 5], [0, 1]])
    table = pd.read_csv("s.csv", index_col=0)
    assert table["status"]["r":].tolist() == ["excluded", "fitted", "fitted", "new", "new"]
    expected = oracle.transform([[40, 7], [9.5, 3], [1, 2.25]])
    assert_allclose(table.loc[["r", "t", "u"], ["PC1", "PC2"]], expected)
    assert "does not use its “note”" in said
    assert "line 3 of new.csv" in said


@pytest.mark.parametrize(
    ("new", "cause"),
    [("a,c\n1.5,2\n", "lacks the analysed “b”. It has “c”"), ("1.5,2\n", "no header")],
)
def test_new_rows_must_have_the_columns(fit, tmp_path, new, cause):
    (tmp_path / "new.csv").write_text(new)
    assert cause in fit(GOOD, "--project new.csv", status=2).err


def test_figures_take_their_format_from_the_suffix(fit, tmp_path):
    fit(IRIS, "--figure scree=a.pdf --figure scores=a.SVG --figure data=a.png --report r.html")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert ">versicolor<" in (tmp_path / "a.SVG").read_text("utf-8")
    assert "not 9" in fit(IRIS, "--figure scree=b.png --figure-size 9x90", status=2).err
    assert ".png, .tiff or .eps" in fit(IRIS, "--scores b.csv --figure scree=b.jpg", status=2).err
    assert not list(tmp_path.glob("b.*"))


@pytest.mark.parametrize("option", ["--scores=out.svg", "--save=out.svg", "--figure=scree=out.svg"])
def test_a_kill_in_mid_write_leaves_the_old_file(tmp_path, option):
    (tmp_path / "out.svg").write_text("old")
    code = "import os; os.fsync = lambda _: os._exit(9); from pcagui.cli import run; run()"
    command = [sys.executable, "-c", code, "fit", IRIS, option]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 9
    assert (tmp_path / "out.svg").read_text() == "old"


@pytest.mark.parametrize("name", ["scores", "loadings", "variance-table", "diagnostics"])
def test_any_table_is_written_by_its_name(fit, tmp_path, name):
    fit(IRIS, f"--{name} own.csv --table {name}=one.csv --table {name}=two.csv")
    own, one, two = ((tmp_path / f"{each}.csv").read_text() for each in ("own", "one", "two"))
    assert own == one == two
    assert "PC1" in own or "T2" in own


def test_an_unknown_table_is_refused_with_the_known_ones(fit, capsys):
    with pytest.raises(SystemExit):
        fit(IRIS, "--table score=s.csv")
    assert "row-cos2" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="There any name may be that of a user.")
def test_a_name_that_starts_with_a_tilde_is_no_home_folder(fit, tmp_path):
    fit(IRIS, "--table scores=~draft.csv")
    assert len(pd.read_csv(tmp_path / "~draft.csv")) == 150
    assert "Cannot read the style ~old" in fit(IRIS, "--style ~old", status=2).err


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege there.")
def test_a_loop_of_links_is_refused_as_a_target(fit, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    assert "Cannot write loop" in fit(IRIS, "--scores loop", status=2).err
