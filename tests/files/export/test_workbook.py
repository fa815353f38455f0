import re
import tempfile

import numpy as np
import openpyxl
import pytest
from chart_texts import example_study
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.cli import main
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.files.export import workbook, xlsx_limits
from pcagui.files.export.workbook import save_workbook
from pcagui.files.export.xlsx import write_xlsx
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.result_table import ResultTable, small_table
from pcagui.study.cut import Cut
from pcagui.study.view import View
from pcagui.text.notes import InputError

TEXTS = [
    *("=1+1", "{=A1}", "+1", "@x", "007", "1e5", "TRUE", "#N/A", "2024-01-02", "'quoted"),
    *("http://example.invalid", "mailto:a@example.invalid", "<r>x</r>", "a&b", " padded "),
    *("a\x00\x07\r\n\tb\uffff", "_x0041_", "_x0041_x0042_", "_x0041\x01", "pos_x1234", "温度😀"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.xlsx"


def sheet_of(table, path, **view):
    write_xlsx(table, path, "table", View(**view))
    return openpyxl.load_workbook(path)["table"]


def as_excel_reads(text):
    """openpyxl leaves the format's escapes as they are."""
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda match: chr(int(match[1], 16)), text)


def column_of(values):
    return small_table("name", ["r"] * len(values), ["value"], np.array(values, float)[:, None])


def prose(book):
    return [text for (text,) in book.worksheets[0].values if text]


def test_text_stays_text(path):
    sheet = sheet_of(small_table("name", TEXTS, TEXTS, np.eye(len(TEXTS))), path)
    for cells in sheet["A"][1:], sheet[1][1:]:
        assert [as_excel_reads(cell.value) for cell in cells] == TEXTS
        assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}


def test_numbers_keep_every_digit_whatever_is_shown(path):
    values = [0.1 + 0.2, -1e-300, 1e16, 3, *np.random.default_rng(0).normal(size=200)]
    cells = sheet_of(column_of(values), path, decimals=2)["B"][1:]
    assert [cell.value for cell in cells] == values
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("n", "0.00")}


def test_what_is_no_number(path):
    cells = sheet_of(column_of([np.nan, np.inf, 1]), path, decimals=0)["B"][1:]
    assert [cell.value for cell in cells] == [None, "inf", 1]


def test_headings_are_bold_and_frozen_and_the_last_number_has_room(path):
    sheet = sheet_of(column_of([1] * 999 + [-123456789012.5]), path, decimals=4)
    assert all(cell.font.b for cell in sheet[1])
    assert sheet.freeze_panes == "B2"
    assert sheet.column_dimensions["B"].width > len("-123456789012.5000")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (ResultTable(1_048_576, [], ["a"], None), "holds 1,048,575"),
        (ResultTable(1, [], list(map(str, range(16_385))), None), "holds 16,384"),
        (ResultTable(1_000_000, [], list("abcd"), None), "4,000,000 cells"),
        (small_table("name", ["x" * 32_768], ["a"], np.eye(1)), "32,767 characters"),
        (small_table("name", ["x"], ["😀" * 16_384], np.eye(1)), "32,767 characters"),
    ],
)
def test_a_table_past_a_limit_is_refused_before_any_work(path, table, cause):
    with pytest.raises(InputError, match=cause):
        write_xlsx(table, path, "table", View())
    assert not path.exists()


def test_the_longest_text_is_whole(path):
    text = "x" * 32_767
    assert sheet_of(small_table("name", [text], ["a"], np.eye(1)), path)["A2"].value == text


@pytest.mark.parametrize("stop_at", [0.5, 1])
def test_cancel_leaves_the_old_file_and_nothing_else(path, monkeypatch, stop_at):
    def progress(stage, fraction):
        if fraction >= stop_at:
            raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(path.parent))
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_xlsx(column_of([1] * 9000), path, "table", View(), progress)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "old"


def test_the_workbook_has_the_methods_and_the_quick_tables(path):
    study = example_study("iris", decimals=3, selection=Rows.of([4]))
    assert save_workbook(study, path) == []
    book = openpyxl.load_workbook(path)
    assert {"data", "varimax", "diagnostics", "selection"} <= set(book.sheetnames)
    assert not {"rules", "evaluation-table"} & set(book.sheetnames)
    assert {str(methods_paragraph(study)), "“species” holds text, so it is a label."} <= set(
        prose(book)
    )
    scores = [row[1:] for row in list(book["scores"].values)[1:]]
    np.testing.assert_allclose(scores, Oracle(2).fit_transform(load_iris().data), atol=1e-10)
    formats = [cell.number_format for cell in book["variance-table"][2]]
    assert formats == ["@", "0.000", "0.000", "0.000", "0"]


@pytest.mark.parametrize("shaded", [True, False])
def test_only_loadings_are_shaded(path, shaded):
    save_workbook(example_study("iris", shaded=shaded), path)
    sheets = [sheet.title for sheet in openpyxl.load_workbook(path) if sheet.conditional_formatting]
    assert sheets == (["loadings", "scaled-loadings", "correlations", "varimax"] if shaded else [])


def test_the_workbook_says_what_it_leaves_out(path, monkeypatch):
    monkeypatch.setattr(xlsx_limits, "MOST_CELLS", 700)
    notes = [str(note) for note in save_workbook(example_study("iris", cut=Cut(1)), path)]
    book = openpyxl.load_workbook(path)
    assert {"scores", "loadings", "variance-table"} <= set(book.sheetnames)
    assert not {"data", "varimax"} & set(book.sheetnames)
    assert "“Data”. The table’s 750 cells" in notes[0]
    assert "Varimax needs" in notes[1]
    assert set(notes) <= set(prose(book))


def test_a_slow_rotation_is_left_out(path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROTATION_WORK", 10)
    (note,) = save_workbook(example_study("iris"), path)
    assert "slow to rotate" in str(note)


def test_fit_writes_a_workbook_and_its_older_options_still_write_csv(path, tmp_path, capsys):
    command, scores = ["fit", str(EXAMPLES["iris"].path)], tmp_path / "scores.xlsx"
    options = ["--workbook", str(path), "--scores", str(scores), "--decimals", "1", "--no-shade"]
    assert main([*command, *options]) == 0
    sheet = openpyxl.load_workbook(path)["loadings"]
    assert (sheet["B2"].number_format, len(sheet.conditional_formatting)) == ("0.0", 0)
    assert scores.read_text().startswith("species,PC1,PC2\nsetosa,-2.684")
    assert main([*command, "--workbook", str(path), "--stream"]) != 0
    assert "--workbook cannot stream" in capsys.readouterr().err
