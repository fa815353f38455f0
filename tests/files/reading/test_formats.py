import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

from pcagui import read_table

FRAME = pd.DataFrame(
    {"kind": ["a", "b", "a", "b"], "x": [1.234, 2e-11, 4.5, 940], "y": [1 / 8, np.nan, 7.0, 3.0]}
)


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


CSV = FRAME.to_csv(index=False).encode()
FORMATS = {
    "t.xlsx": saved(lambda file: FRAME.to_excel(file, index=False, startrow=2, startcol=1)),
    "t.ods": saved(lambda file: FRAME.to_excel(file, index=False, engine="odf")),
    "t.parquet": saved(pl.DataFrame(FRAME.to_dict("list")).write_parquet),
    "t.csv.gz": gzip.compress(CSV),
    "t.npy": saved(lambda file: np.save(file, FRAME.to_records(False, {"kind": "U1"}))),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_known_by_its_content(read, name):
    table = read(FORMATS[name], "misnamed.txt")
    assert (table.feature_names, table.labels) == (["x", "y"], {"kind": list("abab")})
    assert_array_equal(table.values, FRAME[["x", "y"]])
    assert len(table.notes) == 1


@pytest.mark.parametrize("name", FORMATS)
def test_a_truncated_file_is_named_as_such(read, name):
    with pytest.raises(ValueError, match="truncated"):
        read(FORMATS[name][:-25], name)


def test_a_far_cell_counts_only_if_it_holds_something(read):
    book = openpyxl.load_workbook(io.BytesIO(FORMATS["t.xlsx"]))
    book.active["XFD1048576"].number_format = "0.0"
    assert_array_equal(read(saved(book.save)).values, FRAME[["x", "y"]])
    book.active["XFD1048576"] = 1
    with pytest.raises(ValueError, match="limit"):
        read(saved(book.save))


@pytest.mark.parametrize(("cell", "cause"), [(b"XFD1048576", "limit"), (b"ZZZZ9", "damaged")])
def test_a_far_cell_that_the_sheet_does_not_declare(read, cell, cause):
    with zipfile.ZipFile(io.BytesIO(FORMATS["t.xlsx"])) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'r="C4"', b'r="%s"' % cell)
    with pytest.raises(ValueError, match=cause):
        read(zipped(**parts))


@pytest.mark.parametrize(("last", "noise"), [("2", b"\xff" * 4), ("25", b"5\0\x7f\0")])
def test_an_array_with_damaged_text(read, last, noise):
    content = saved(lambda file: np.save(file, np.array([["1", last]])))
    with pytest.raises(ValueError, match="damaged"):
        read(content[:-4] + noise)


def test_text_under_a_workbooks_name(read):
    assert_array_equal(read(CSV, "export.xls").values, FRAME[["x", "y"]])


def test_a_plain_array_and_its_transpose(read):
    array = np.random.default_rng(0).random((5, 3), np.float32)
    content = saved(lambda file: np.save(file, array))
    assert_array_equal(read(content).values, array)
    assert_array_equal(read(content, transpose=True).values, array.T)


def test_sheets(read):
    first = [["Survey"], [], ["x", "y"], [1.5, 2], [3, "oops"], [5, 1], [2, 2.5]]
    book = workbook(
        Cover=[["Version", 2]], Soil=first, Air=[["p", "q"], [1.234, "2,5"], [7, "1,5"]]
    )
    notes = "\n".join(read(book).notes)
    assert "Read the sheet “Soil”" in notes
    assert "“oops” on row 5" in notes
    for sheet in "Air", "air", 3:
        assert read(book, sheet=sheet).values.tolist() == [[1.234, 2.5], [7, 1.5]]
    with pytest.raises(ValueError, match="The sheets are “Cover”, “Soil” and “Air”"):
        read(book, sheet="Water")


def zipped(**parts):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
            for name, content in parts.items():
                package.writestr(name, content)

    return saved(save)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "a picture"),
        (bytes(range(256)) * 4, "binary"),
        (b"<html><table><tr><td>1</td></tr></table>", "HTML"),
        (zipped(**{"a.csv": CSV}), "zip archive"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is password-protected"),
        (saved(lambda file: np.save(file, np.array([{}]))), "Python objects"),
        (saved(lambda file: np.save(file, np.ones((2, 2, 2)))), r"shape is \(2, 2, 2\)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_named(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_an_empty_folder_and_a_missing_file(tmp_path):
    with pytest.raises(ValueError, match="No file directly in"):
        read_table(tmp_path)
    with pytest.raises(ValueError, match="does not exist"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1.5,2\n" * 30_000, "rows by 2 columns would need"),
        (gzip.compress(b"1.5,2\n" * 500_000), "Unpacked, the file would need"),
        (zipped(**{"xl/workbook.xml": bytes(2**21)}), "Unpacked, the file would need"),
        (saved(lambda file: np.save(file, np.zeros((300, 300), np.int8))), "the limit is"),
    ],
    ids=["csv", "gzip", "workbook", "npy"],
)
def test_limits_follow_the_memory(read, monkeypatch, content, cause):
    monkeypatch.setattr("pcagui.core.memory_limit.SURELY_THERE", 0)
    monkeypatch.setattr("pcagui.core.memory_limit.memory", lambda: 2**20)
    with pytest.raises(ValueError, match=cause):
        read(content)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("save", [np.save, lambda file, x: pl.DataFrame(x).write_parquet(file)])
def test_a_signalling_nan_is_a_missing_cell(read, save):
    array = np.random.default_rng(0).random((5, 2))
    array.view(np.uint64)[1, 1] = 0x7FF0000000000001
    assert np.isnan(read(saved(lambda file: save(file, array))).values[1, 1] / 3)


@pytest.mark.parametrize("tag", ["table-row", "table-cell"])
def test_a_cell_repeated_without_end_is_refused(read, tag):
    book = saved(lambda file: FRAME.to_excel(file, index=False, engine="odf"))
    content = zipfile.ZipFile(io.BytesIO(book)).read("content.xml").decode()
    repeat = f'table:number-{"rows" if tag == "table-row" else "columns"}-repeated="1000000000"'
    with pytest.raises(ValueError, match="the limit is 50,000,000"):
        read(zipped(**{"content.xml": content.replace(f"<table:{tag}", f"<table:{tag} {repeat}")}))
