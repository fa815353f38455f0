import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pcagui.files.reading.totals.subtotals import find_subtotals

VALUES = np.random.default_rng(0).integers(100, 900, (12, 3))
BLOCKS = np.split(VALUES, [4, 7])


def line(name, numbers, delimiter=","):
    return delimiter.join([name, *(f"{number:g}" for number in numbers)]) + "\n"


def rows(block):
    return "".join(line(f"site {row[0]}", row) for row in block)


def grouped(name, above=False, how=np.sum):
    pairs = ([rows(b), line(name.format("ABC"[i]), how(b, axis=0))] for i, b in enumerate(BLOCKS))
    return "".join("".join(pair[::-1] if above else pair) for pair in pairs)


GRAND = VALUES.sum(axis=0)
SUBTOTALLED = {
    "named": grouped("{} Total"),
    "all called the same": grouped("Total"),
    "in Chinese": grouped("小计") + line("合计", GRAND),
    "called by their region": grouped("Region {}"),
    "with no name": grouped(""),
    "above their blocks": grouped("Region {}", above=True),
    "with a grand total below": grouped("Region {}") + line("Everywhere", GRAND),
    "with a grand total above": line("Everywhere", GRAND) + grouped("Region {}", above=True),
    "with one above and the rest below": line("Everywhere", GRAND) + grouped("Region {}"),
    "nested": rows(BLOCKS[0])
    + line("A", BLOCKS[0].sum(axis=0))
    + rows(BLOCKS[1])
    + line("B", BLOCKS[1].sum(axis=0))
    + line("North", VALUES[:7].sum(axis=0))
    + rows(BLOCKS[2])
    + line("C", BLOCKS[2].sum(axis=0)),
    "means": grouped("{} average", how=np.mean),
    "maxima": grouped("{} Max", how=np.max),
    "means and deviations": "".join(
        rows(b) + line("Mean", b.mean(axis=0)) + line("SD", b.std(axis=0)) for b in BLOCKS
    ),
    "only one": rows(VALUES[:7]) + line("Union", VALUES[:7].sum(axis=0)) + rows(VALUES[7:]),
    "one, named, of a few": rows(VALUES[:7])
    + line("Coast total", VALUES[4:7].sum(axis=0))
    + rows(VALUES[7:]),
    "closing tallies": rows(VALUES) + line("__no_feature", [5, 6, 7]) + line("__other", [1, 1, 1]),
    "opening tallies": line("N_unmapped", [5, 6, 7]) + rows(VALUES),
}


@pytest.mark.parametrize("transpose", [False, True])
@pytest.mark.parametrize("text", SUBTOTALLED.values(), ids=SUBTOTALLED)
def test_totals_are_skipped(read, text, transpose):
    table = read("place,x,y,z\n" + text, transpose=transpose)
    assert_array_equal(table.values, VALUES.T if transpose else VALUES)
    assert any("--keep-totals" in note for note in table.notes)
    kept = read("place,x,y,z\n" + text, transpose=transpose, keep_totals=True)
    assert kept.values.size == 3 * text.count("\n")


def test_a_total_that_does_not_add_up_is_kept_and_doubted(read):
    table = read("place,x,y,z\n" + rows(VALUES[:5]) + line("North total", [1, 2, 3]) + rows(VALUES))
    assert len(table.values) == 18
    assert any("“North total” on line 7 may be no sample" in note for note in table.notes)


def test_a_grade_called_average_is_a_label(read):
    text = "".join(line(["good", "average"][i % 2], row) for i, row in enumerate(VALUES))
    assert_array_equal(read("grade,x,y,z\n" + text).values, VALUES)


@given(st.integers(0, 10**6), st.integers(2, 5), st.sampled_from([0.3, 1, 3]))
def test_small_counts_do_not_add_up_by_chance(seed, columns, mean):
    counts = np.random.default_rng(seed).poisson(mean, (200, columns)).astype(float)
    assert find_subtotals(counts, np.zeros(200, bool)) == []


@pytest.mark.parametrize("series", [np.arange(1.0, 30), 2.0 ** np.arange(20)])
def test_a_calibration_series_has_no_subtotals(series):
    assert find_subtotals(np.outer(series, [1, 2, 5]), np.zeros(len(series), bool)) == []


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("!series_matrix_table_begin", "!series_matrix_table_end"),
        (">>>>>Begin Spectral Data<<<<<", ">>>>>End Spectral Data<<<<<"),
        ("BEGIN DATA,,,", "END DATA,,,"),
        ("[Data]", "[Settings]"),
        ("-END HEADER-", "END"),
    ],
)
def test_only_what_lies_between_the_marks_is_read(read, begin, end):
    outside = "title,a,b,c\n" + line("channels", [1, 1, 1]) + line("gain", [2, 3, 4])
    table = read(f"{outside}{begin}\nplace,x,y,z\n{rows(VALUES)}{end}\n{outside}")
    assert table.feature_names == ["x", "y", "z"]
    assert_array_equal(table.values, VALUES)
    assert "on line 4" in table.notes[0]


def test_a_second_marked_block_is_refused(read):
    with pytest.raises(ValueError, match="second table"):
        read(2 * f"[Begin Data]\nplace,x,y,z\n{rows(VALUES)}[End Data]\n")
