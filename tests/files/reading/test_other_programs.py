"""SPSS, Stata and MATLAB files, as pyreadstat and scipy write them."""

import datetime
import os

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

from pcagui import read_table
from pcagui.core.basics import silent
from pcagui.data.origin import Origin
from pcagui.files.reading import size_limits
from pcagui.files.reading.formats import child_readers
from pcagui.files.reading.opening import read_dataset

RANDOM = np.random.default_rng(0)
AGREE = dict(enumerate(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"], 1))
FINNISH = dict(enumerate(["ei lainkaan", "vähän", "jonkin verran", "paljon", "hyvin paljon"], 1))
ITEMS = ["q1", "q2", "q3"]
SURVEY = pd.DataFrame(RANDOM.integers(1, 6, (40, 3)), columns=ITEMS).assign(
    sex=[1, 2] * 20, region=[3, 1, 2, 4] * 10, age=RANDOM.integers(18, 80, 40)
)
LABELS = {"sex": {1: "male", 2: "female"}, "region": dict(enumerate("NESW", 1))}
X = RANDOM.normal(size=(9, 4))


@pytest.fixture
def saved(tmp_path):
    def save(frame=SURVEY, suffix="sav", labels=None, **declared):
        write = pyreadstat.write_sav if suffix == "sav" else pyreadstat.write_dta
        labels = LABELS | dict.fromkeys(ITEMS, AGREE) | (labels or {})
        write(frame, tmp_path / f"s.{suffix}", variable_value_labels=labels, **declared)
        return tmp_path / f"s.{suffix}"

    return save


@pytest.mark.parametrize(
    ("suffix", "scale", "items", "others"),
    [
        ("sav", AGREE, "nominal", "nominal"),
        ("sav", FINNISH, "ordinal", "nominal"),
        ("sav", FINNISH, "scale", "scale"),
        ("sav", {1: "cold", 5: "warm"}, "nominal", "nominal"),
        ("dta", FINNISH, None, None),
    ],
)
def test_ratings_are_analysed_and_categories_shown(saved, suffix, scale, items, others):
    measures = dict.fromkeys(ITEMS, items) | dict.fromkeys(LABELS, others)
    declared = {"variable_measure": measures} if items else {}
    table = read_table(saved(SURVEY, suffix, dict.fromkeys(ITEMS, scale), **declared))
    assert table.feature_names == [*ITEMS, "age"]
    assert_array_equal(table.values, SURVEY[table.feature_names])
    assert table.labels == {name: SURVEY[name].map(LABELS[name]).tolist() for name in LABELS}
    assert sum("value labels" in note for note in table.notes) == len(table.notes) == 2


def test_measures_that_were_set_are_believed(saved):
    labels = {item: dict(enumerate(["Ford", "Fiat", "Audi", "Kia", "Seat"], 1)) for item in ITEMS}
    measures = dict.fromkeys(ITEMS, "nominal") | {"region": "ordinal"}
    table = read_table(saved(labels=labels, variable_measure=measures))
    assert table.feature_names == ["region", "age"]


def test_the_user_overrules_the_guess(saved):
    table = read_table(saved(), use="region", label="q1")
    assert_array_equal(table.values, SURVEY[["q2", "q3", "region", "age"]])
    assert table.labels["q1"] == SURVEY.q1.map(AGREE).tolist()


def test_declared_missing_values(saved):
    frame = SURVEY.assign(town=["x", "Örebro"] * 20, day=datetime.date(2020, 2, 29))
    frame.loc[0, ["q1", "age", "sex"]] = 7, 997, 9
    ranges = {"q1": [7], "age": [{"lo": 900, "hi": 999}], "sex": [9], "town": ["x"]}
    table = read_table(saved(frame, labels={"q1": AGREE | {7: "Other"}}, missing_ranges=ranges))
    assert np.argwhere(np.isnan(table.values)).tolist() == [[0, 0], [0, 3]]
    assert table.labels["town"][:2] == ["", "Örebro"]
    assert (table.labels["sex"][0], table.labels["day"][0]) == ("", "2020-02-29")
    assert "in 23 cells" in table.notes[0]


def test_the_lettered_missing_values_of_stata(saved):
    frame = SURVEY.assign(q1=pd.Series(["a", *SURVEY.q1[1:]], dtype=object))
    path = saved(frame, "dta", {"q1": AGREE | {"a": "Refused"}}, missing_user_values={"q1": ["a"]})
    assert_array_equal(read_table(path).values[:, 0], [np.nan, *SURVEY.q1[1:]])


@pytest.mark.parametrize("no_answer", [{6: "Don't know"}, {9: "en osaa sanoa"}, {-1: "puuttuu"}])
def test_a_labelled_refusal_is_no_rating(saved, no_answer):
    frame = SURVEY.copy()
    frame.loc[2, ["q1", "age"]] = *no_answer, 99
    table = read_table(saved(frame, labels={"q1": AGREE | no_answer, "age": {99: "99 or older"}}))
    assert np.argwhere(np.isnan(table.values)).tolist() == [[2, 0]]
    assert table.values[2, 3] == 99
    assert f"“{next(iter(no_answer.values()))}” on row 3" in table.notes[-1]


def test_the_far_end_of_a_scale_is_no_refusal(saved):
    frame = SURVEY.assign(q1=[9, *SURVEY.q1[1:]])
    table = read_table(saved(frame, labels={"q1": {1: "cold", 9: "warm"}}))
    assert_array_equal(table.values[:, 0], frame.q1)


@pytest.mark.parametrize("how", [{}, {"do_compression": True}, {"format": "4"}])
def test_the_largest_matrix_is_read(tmp_path, how):
    scipy.io.savemat(path := tmp_path / "m.mat", {"axis": np.arange(99.0), "X": X}, **how)
    table = read_table(path)
    assert_array_equal(table.values, X)
    assert "“X”, of 9 by 4. The file also has “axis”" in table.notes[0]


def test_a_matrix_is_chosen(tmp_path):
    content = {"X": X, "text": "hello", "run": {"Y": X[:5], "S": scipy.sparse.csc_array(X[:3])}}
    scipy.io.savemat(path := tmp_path / "m.mat", content)
    assert_array_equal(read_table(path, sheet="run.Y", transpose=True).values, X[:5].T)
    assert_array_equal(read_table(path, sheet=3).values, X[:3])
    with pytest.raises(ValueError, match=r"The matrices are “X”, “run\.Y” and “run\.S”"):
        read_table(path, sheet="Z")


@pytest.mark.parametrize(
    ("content", "cause"),
    [({"a": "words"}, "no matrix"), ({"a": X * 1j}, "complex"), ({"a": X[..., None]}, "shape")],
)
def test_what_is_no_matrix_of_real_numbers(tmp_path, content, cause):
    scipy.io.savemat(tmp_path / "m.mat", content)
    with pytest.raises(ValueError, match=cause):
        read_table(tmp_path / "m.mat")


def test_matlab_7_3_is_named(read):
    with pytest.raises(ValueError, match=r"format 7\.3.*-v7"):
        read(b"MATLAB 7.3 MAT-file, Platform: PCWIN64".ljust(512) + b"\x89HDF", "m.mat")


@pytest.mark.parametrize("suffix", ["sav", "dta", "mat"])
def test_a_truncated_file(saved, tmp_path, suffix):
    scipy.io.savemat(tmp_path / "s.mat", {"X": X})
    path = tmp_path / "s.mat" if suffix == "mat" else saved(suffix=suffix)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(ValueError, match="truncated or damaged"):
        read_table(path)


@pytest.fixture
def reader_that(tmp_path, monkeypatch):
    def replace_with(code):
        (tmp_path / "reader.py").write_text(code)
        monkeypatch.setattr(child_readers, "__file__", str(tmp_path / "reader.py"))

    return replace_with


def test_a_reader_that_crashes_leaves_the_program_running(saved, reader_that):
    reader_that("import os; os.abort()")
    with pytest.raises(ValueError, match="truncated or damaged SPSS"):
        read_table(saved())


@pytest.mark.skipif(os.name == "nt", reason="It waits for a signal.")
def test_a_reader_that_hangs_can_be_cancelled(saved, reader_that):
    def cancel(stage, fraction):
        raise KeyboardInterrupt

    reader_that("import signal; signal.pause()")
    with pytest.raises(KeyboardInterrupt):
        read_dataset(Origin(saved()), cancel)


def test_too_many_cells_are_refused(saved, monkeypatch):
    for module in size_limits.__name__, "pcagui.core.memory_limit":
        monkeypatch.setattr(f"{module}.SURELY_THERE", 0)
        monkeypatch.setattr(f"{module}.memory", lambda: 5000)
    with pytest.raises(ValueError, match="40 rows by 6 columns"):
        read_dataset(Origin(saved()), silent)


def test_a_refusal_below_a_stray_value_is_no_rating(saved):
    frame = SURVEY.assign(q1=[8, 9, 55, *SURVEY.q1[3:]])
    table = read_table(saved(frame, labels={"q1": AGREE | {8: "Don't know", 9: "Refused"}}))
    assert_array_equal(table.values[:3, 0], [np.nan, np.nan, 55])


def test_not_knowing_may_be_the_middle_of_a_scale(saved):
    table = read_table(saved(labels={"q1": AGREE | {3: "Don't know"}}))
    assert_array_equal(table.values[:, 0], SURVEY.q1)


def test_a_vast_sparse_matrix_in_a_struct_is_refused(tmp_path):
    vast = scipy.sparse.csc_array(([1.0], ([0], [0])), shape=(10**7, 10**4))
    scipy.io.savemat(path := tmp_path / "m.mat", {"run": {"S": vast}})
    with pytest.raises(ValueError, match="would need about"):
        read_table(path)


def test_a_variable_whose_name_is_lost(saved):
    path = saved(
        SURVEY.rename(columns={"age": "AGE"}), missing_ranges={"AGE": [float(SURVEY.age[0])]}
    )
    path.write_bytes(path.read_bytes().replace(b"AGE", b"   "))
    with pytest.raises(ValueError, match="damaged SPSS"):
        read_table(path)


def test_an_empty_variable_of_dates_with_a_missing_code(saved):
    path = saved(
        SURVEY.assign(left=np.nan),
        variable_format={"left": "DATE11"},
        missing_ranges={"left": [86400.0 * 140_000]},
    )
    assert "“left” has no values, so it is left out." in read_table(path).notes


def test_a_sparse_cell_beyond_the_last_row_is_not_moved_to_another(tmp_path):
    path = tmp_path / "s.mat"
    scipy.io.savemat(path, {"S": scipy.sparse.csc_matrix(np.fliplr(np.eye(3)))})
    rows, wrong = np.int32([2, 1, 0]).tobytes(), np.int32([3, 1, 0]).tobytes()
    path.write_bytes(path.read_bytes().replace(rows, wrong))
    with pytest.raises(ValueError, match="damaged MATLAB"):
        read_table(path)
