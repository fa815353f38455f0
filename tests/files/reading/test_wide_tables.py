"""Tables with so many columns that their numbers are parsed as one long column."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcagui import read_table
from pcagui.files.reading.rows import long_lines
from pcagui.files.reading.rows.blocks import MOST_TAKEN_SINGLY

WIDTH = MOST_TAKEN_SINGLY + 1
VALUES = np.random.default_rng(0).normal(50, 20, (30, WIDTH)).round(4)
NAMES = [f"x{index}" for index in range(WIDTH)]


@pytest.fixture(autouse=True)
def several_pieces(monkeypatch):
    monkeypatch.setattr(long_lines, "CELLS_AT_ONCE", 7 * WIDTH)


@pytest.fixture
def rows():
    return [NAMES.copy(), *(list(map(str, row)) for row in VALUES.tolist())]


def read(folder, rows, separator=",", end="\n"):
    path = folder / "wide.csv"
    path.write_bytes("".join(separator.join(row) + end for row in rows).encode())
    return read_table(path)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("places", [[], [0], [WIDTH], [0, WIDTH + 1], [100]])
def test_labels_may_stand_anywhere(tmp_path, rows, places, end):
    kinds = ["ash", "elm", "oak"] * 10
    for place in places:
        for row, cell in zip(rows, [f"tree {place}", *kinds], strict=True):
            row.insert(place, f'"{cell}"')
    table = read(tmp_path, rows, end=end)
    assert_array_equal(table.values, VALUES)
    labels = {name: list(cells) for name, cells in table.labels.items()}
    assert labels == {f"tree {place}": kinds for place in places}


@pytest.mark.parametrize("gap", ["", "NA", "lost"])
def test_gaps_keep_their_places(tmp_path, rows, gap):
    expected = VALUES.copy()
    for row, column in (0, 0), (6, -1), (7, 0), (20, 500), (29, -1):
        rows[row + 1][column], expected[row, column] = gap, np.nan
    assert_array_equal(read(tmp_path, rows).values, expected)


def test_decimal_commas(tmp_path, rows):
    rows = [[cell.replace(".", ",") for cell in row] for row in rows]
    assert_array_equal(read(tmp_path, rows, ";").values, VALUES)


def test_one_column_with_points_between_thousands(tmp_path, rows):
    expected = VALUES.copy()
    for number, row in enumerate(rows[1:]):
        row[900], expected[number, 900] = f"1.{number**2:03}.500", 1_000_500 + 1000 * number**2
    assert_array_equal(read(tmp_path, rows).values, expected)


def test_a_long_row_does_not_make_up_for_a_short_one(tmp_path, rows):
    rows[16].append(rows[17].pop())
    with pytest.raises(ValueError, match="Line 17 has"):
        read(tmp_path, rows)
