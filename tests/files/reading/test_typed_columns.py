import csv
import json

import pandas as pd
import polars as pl
import pytest

from pcagui import read_table
from pcagui.cli import main
from pcagui.core.basics import silent
from pcagui.data.dataset_notes import dataset_notes
from pcagui.files.reading.in_memory import dataset_maker

NUMBERS = {"x": [1.5, 2.5, 4.0, 3.5], "y": [7.5, 1.0, 2.5, 9.5]}
PATTERNS = ["^a$", "*", "^.*$", "^($"]
# What pyarrow records for "dose", a dictionary of whole numbers, and the floats "x" and "y".
ARROW_SCHEMA = (
    "/////wABAAAQAAAAAAAKAAwABgAFAAgACgAAAAABBAAEAAAATP///wQAAAADAAAAgAAAAEAAAAAEAAAA2P///wAA"
    "AQMQAAAAFAAAAAQAAAAAAAAAAQAAAHkAAADK////AAACABAAFAAIAAYABwAMAAAAEAAQAAAAAAABAxAAAAAYAAAA"
    "BAAAAAAAAAABAAAAeAAGAAgABgAGAAAAAAACABAAGAAIAAYABwAMABAAFAAQAAAAAAABAhQAAABAAAAAIAAAAAQA"
    "AAAAAAAABAAAAGRvc2UAAAAACAAIAAAABAAIAAAABAAAAPT///8AAAABCAAAAAgADAAIAAcACAAAAAAAAAFAAAAA"
)
PANDAS_RECORD = json.dumps(
    {
        "columns": [
            {"name": "dose", "field_name": "dose", "pandas_type": "categorical"},
            {"name": "x", "field_name": "x", "pandas_type": "float64"},
        ]
    }
)


@pytest.fixture
def path(tmp_path, monkeypatch):
    """For a Parquet file, whose batches have a row or two."""
    monkeypatch.setattr("pcagui.files.reading.formats.parquet.BATCH_CELLS", 6)
    return tmp_path / "t.parquet"


def shown(frame):
    make, _ = dataset_maker(frame, None)
    return make(silent)


def first_column(dataset):
    return [dataset.cell(row, 0) for row in range(len(dataset))]


def exported(path, option, *words):
    out = path.with_name("out.csv")
    assert main(["fit", str(path), option, str(out), *words]) == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("dose", "texts"),
    [
        (pd.Categorical([1, 20, None, 1]), ["1", "20", "", "1"]),
        (pd.Categorical([1.0, 2.5, None, 1.0], ordered=True), ["1", "2.5", "", "1"]),
        (pd.Categorical([2**60 + 1, 2, None, 2]), [str(2**60 + 1), "2", "", "2"]),
        (pd.Categorical(["1.0", "1", "01", "1"]), ["1.0", "1", "01", "1"]),
        (pl.Series(["1", "20", None, "1"], dtype=pl.Categorical), ["1", "20", "", "1"]),
        (pl.Series(["1", "20", None, "1"], dtype=pl.Enum(["20", "1"])), ["1", "20", "", "1"]),
    ],
)
def test_a_category_of_numbers_is_a_label(dose, texts):
    library = pl if isinstance(dose, pl.Series) else pd
    dataset = shown(library.DataFrame({"dose": dose, **NUMBERS}))
    assert (dataset.feature_names, first_column(dataset)) == (["x", "y"], texts)
    assert dataset_notes(dataset)[0].text == "“dose” is stored as a category, so it is a label."


def test_an_index_of_categories_is_a_label():
    dataset = shown(pd.DataFrame(NUMBERS, pd.CategoricalIndex([5, 20, 5, 20], name="dose")))
    assert (dataset.feature_names, first_column(dataset)) == (["x", "y"], ["5", "20", "5", "20"])


def test_a_category_with_no_values_is_left_out():
    frame = pd.DataFrame({"dose": pd.Categorical([None] * 4), **NUMBERS})
    assert shown(frame).feature_names == ["x", "y"]


@pytest.mark.parametrize(
    ("dtype", "metadata"),
    [
        (pl.Int64, {"ARROW:schema": ARROW_SCHEMA}),
        (pl.Int64, {"pandas": PANDAS_RECORD}),
        (pl.Float64, {"pandas": PANDAS_RECORD}),
    ],
    ids=["arrow", "pandas", "pandas floats"],
)
@pytest.mark.parametrize("way", ["--no-stream", "--stream", "--sample=4"])
def test_a_parquet_category_is_a_label(path, dtype, metadata, way):
    frame = pl.DataFrame({"dose": pl.Series([1, 20, None, 1], dtype=dtype), **NUMBERS})
    frame.write_parquet(path, metadata=metadata)
    assert [row["dose"] for row in exported(path, "--scores", way)] == ["1", "20", "", "1"]


@pytest.mark.parametrize("record", ["{", "[]", '{"columns": [3]}'])
def test_damaged_pandas_metadata_is_passed_over(path, record):
    pl.DataFrame(NUMBERS).write_parquet(path, metadata={"pandas": record})
    assert read_table(path).feature_names == ["x", "y"]


@pytest.mark.parametrize("library", [pl, pd])
@pytest.mark.parametrize("name", PATTERNS)
def test_a_frames_names_are_no_patterns(library, name):
    dataset = shown(library.DataFrame({name: [3, 9, 4, 70], "a": NUMBERS["x"]}))
    assert dataset.feature_names == [name, "a"]
    assert dataset.numbers.T.tolist() == [[3, 9, 4, 70], NUMBERS["x"]]


@pytest.mark.parametrize("way", ["--no-stream", "--stream", "--sample=4"])
@pytest.mark.parametrize("turn", range(len(PATTERNS)))
def test_a_parquet_files_names_are_no_patterns(path, turn, way):
    floats, whole, words, ids = PATTERNS[turn:] + PATTERNS[:turn]
    columns = {floats: NUMBERS["x"], whole: [3, 9, 4, 70], "0": NUMBERS["y"], "a": [8, 1, 30, 2]}
    labels = {words: list("pqpq"), ids: [1, 2, 3, 2**60 + 1]}
    pl.DataFrame(columns | labels).write_parquet(path)
    rows = exported(path, "--reconstruction", way, "--components=3", f"--label={ids}")
    for name, values in columns.items():
        assert [float(row[name]) for row in rows] == pytest.approx(values)
    rows = exported(path, "--scores", way, f"--label={ids}")
    for name, values in labels.items():
        assert [row[name] for row in rows] == list(map(str, values))
