import datetime
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcagui.files.reading.formats.workbooks import read_sheet

NEWER_ERRORS = [
    *["#CALC!", "#SPILL!", "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!"],
    *["#PYTHON!", "#GETTING_DATA", "Err:502"],
]


def workbook(rows, engine="openpyxl"):
    stream = io.BytesIO()
    pd.DataFrame(rows, dtype=object).to_excel(stream, index=False, header=False, engine=engine)
    return stream.getvalue()


def edited(book, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as package, zipfile.ZipFile(stream, "w") as copy:
        parts = {name: package.read(name) for name in package.namelist()}
        assert any(old.encode() in part for part in parts.values())
        for name, part in parts.items():
            copy.writestr(name, part.replace(old.encode(), new.encode()))
    return stream.getvalue()


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_codes_stored_as_text_stay_apart(read, engine):
    codes = ["2.1", "2.10", "2.100", "3.0", "0.0000001", "0.12345678901234567891"]
    numbers = [[0.123456789012345, 2e-11], [2.1, 123456789.12]] * 3
    rows = [["code", "x", "y"], *([code, *row] for code, row in zip(codes, numbers, strict=True))]
    table = read(workbook(rows, engine), label="code")
    assert table.labels == {"code": codes}
    assert table.values.tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (["2.10", 2.1, 123456789.12, -1e-12, True], "2.10|2.1|123456789.12|-1e-12|true"),
        (["1.234", 1.234, "2,5"], "1.234|1.2340|2,5"),
        (
            ["2020-01-02 00:00:00", datetime.date(2020, 1, 2), -1e300],
            "2020-01-02 00:00:00|2020-01-02|-1e+300",
        ),
    ],
)
def test_only_numbers_and_dates_are_respelled(cells, texts):
    sheet = read_sheet(workbook([[cell] for cell in cells]), None)
    assert sheet.text.splitlines() == texts.split("|")


ROWS = [["x", "y", "z"], [1.5, 2.5, 3.5], [4.5, 77, 6.5], [7.5, 0.5, 9.5]]
WITH_GAP = [[1.5, 2.5, 3.5], [4.5, np.nan, 6.5], [7.5, 0.5, 9.5]]


@pytest.mark.parametrize("error", NEWER_ERRORS)
@pytest.mark.parametrize(
    "cell",
    [
        't="e"><v>{}</v>',
        't="e" cm="1" vm="2"><f t="array" ref="B3">FILTER(A2:A4,A2:A4&gt;9)</f>\n<v>{}</v>',
    ],
)
def test_any_error_in_xlsx_is_a_missing_cell(read, cell, error):
    table = read(edited(workbook(ROWS), 't="n"><v>77</v>', cell.format(error)))
    assert_array_equal(table.values, WITH_GAP)
    assert not table.notes


@pytest.mark.parametrize("cell", ['t="e"/>', 't="e"><f>A1</f></c>', 't="e"><v/></c>'])
def test_an_error_with_no_value_spares_the_next_cell(read, cell):
    assert_array_equal(read(edited(workbook(ROWS), 't="n"><v>77</v></c>', cell)).values, WITH_GAP)


@pytest.mark.parametrize(
    "attributes",
    [
        'office:value-type="string" office:string-value="" calcext:value-type="error"',
        'office:value-type="float" office:value="0" calcext:value-type="error"',
        'office:value-type="error" office:string-value="#CALC!"',
    ],
)
def test_any_error_in_ods_is_a_missing_cell(read, attributes):
    book = workbook([*ROWS, [77.5, 8.5, None]], "odf")
    cell = 'office:value-type="float" office:value="{0}"><text:p>{0}<'
    book = edited(book, cell.format(77), f"{attributes}><text:p>Err:502<")
    twice = f'table:number-columns-repeated="2" {attributes}><text:p>Err:502<'
    table = read(edited(book, cell.format(77.5), twice))
    assert_array_equal(table.values, [*WITH_GAP, [np.nan, np.nan, 8.5]])
    assert not table.notes
