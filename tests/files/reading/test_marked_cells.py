"""Cells that hold a number with a mark, an answer in words, or a list of choices."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

VALUES = np.array([[1.5, 20], [2.25, 10], [4, 70], [3.5, 40], [6, 35]])


def table_with(cell, row=2, delimiter="\t"):
    rows = [["id", "x", "y"], *([f"s{i}", f"{x:g}", f"{y:g}"] for i, (x, y) in enumerate(VALUES))]
    rows[row + 1][2] = cell
    return "".join(delimiter.join(cells) + "\n" for cells in rows)


MARKED_NUMBERS = [
    *((f"12.5{mark}", 12.5) for mark in (" p", " bu", "e", "*", " **", "†", "¹", "ᵃ", "^a")),
    *((f"12.5{mark}", 12.5) for mark in (" (p)", "[1]", " (est.)", " E", " ± 0.3ab", "%*")),
    ("*12.5", 12.5),
    ("(p) 12.5", 12.5),
    ("-1,250.5 e", -1250.5),
    ("1250e", 1250),
    ("5 - Very much", 5),
    ("5=Extremely", 5),
    ("Not at all (1)", 1),
    ("Strongly agree 5", 5),
    ("5（非常满意）", 5),
    (" $-   ", 0),
    ("- €", 0),
]


@pytest.mark.parametrize("row", [0, 2, 4])
@pytest.mark.parametrize(("cell", "number"), MARKED_NUMBERS)
def test_a_number_stands_without_its_mark(read, cell, number, row):
    table, expected = read(table_with(cell, row)), VALUES.copy()
    expected[row, 1] = number
    assert_array_equal(table.values, expected)
    assert any(f"“{cell.strip()}” on line {row + 2}" in note for note in table.notes)


MISLEADING_MARKS = ["1.2k", "3.4M", "0.009 g", "5-Jan", "1. Mai", "10³", "<0.5", "99 - Don't know"]


@pytest.mark.parametrize("cell", MISLEADING_MARKS)
def test_what_would_change_the_number_is_no_mark(read, cell):
    table = read(table_with(cell))
    assert np.isnan(table.values[2, 1])
    assert any("read as missing" in note and cell in note for note in table.notes)


def test_a_flag_on_a_gap_leaves_a_gap(read):
    table = read(table_with(": c"))
    assert np.isnan(table.values[2, 1])
    assert not any("read as missing" in note for note in table.notes)


def test_a_whole_row_or_column_may_be_flagged(read):
    table = read("land,2019,2020*\na,1.5 e,2.5 e\nb,2,3.5 p\nc,4,1.5 p\nd,7,2.0 e\n")
    assert table.feature_names == ["2019", "2020*"]
    assert table.values.tolist() == [[1.5, 2.5], [2, 3.5], [4, 1.5], [7, 2]]


@pytest.mark.parametrize("names", ["1 d,3 d", "1. How old?,2. How tall?", "Never,Often"])
def test_names_that_look_like_marked_numbers_are_names(read, names):
    assert read(f"{names}\n1,2\n5,3\n4,4\n").feature_names == names.split(",")


@pytest.mark.parametrize(
    "labels", ["1a 1b 2a 2b", "3* 4* 5* 4*", "1-Butanol 2-Propanol 1-Butanol 2-Propanol"]
)
def test_labels_that_look_like_marked_numbers_are_labels(read, labels):
    rows = (f"{label},{i},{i * i}.5\n" for i, label in enumerate(labels.split()))
    assert read("what,x,y\n" + "".join(rows)).labels["what"] == labels.split()


def test_ids_with_decimals_keep_their_spelling(read):
    table = read("sample,x,y\n2.1,1,2\n2.10,5,3\n2.2,4,4\n", row_name="sample")
    assert table.labels["sample"] == ["2.1", "2.10", "2.2"]


def survey(words, above=""):
    scores = np.random.default_rng(0).integers(len(words), size=(20, 3))
    rows = (",".join([f"P{i}", *(words[s] for s in row)]) for i, row in enumerate(scores))
    return above + "\n".join(["Respondent,Item 1,Item 2,Item 3", *rows, ",,,", ""]), scores + 1


@pytest.mark.parametrize("above", ["", "Staff survey\n\n"])
@pytest.mark.parametrize(
    "words",
    [
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
        "Strongly Disagree|Disagree|Agree|Strongly Agree",
        "Strongly disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree"
        "|Strongly agree",
        "Disagree strongly|Disagree|Disagree slightly|Undecided|Agree slightly|Agree"
        "|Agree strongly",
        "never|rarely|sometimes|often|always",
        "Never|Almost never|Sometimes|Fairly often|Very often",
        "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
        "非常不同意|不同意|一般|同意|非常同意",
        "完全不符合|不太符合|不确定|比较符合|完全符合",
        "很不同意|不同意|一般|比较同意|非常同意",
        "A.非常不同意|B.不同意|C.一般|D.同意|E.非常同意",
        "Not at all|Several days|More than half the days|Nearly every day",
        "从不|很少|有时|经常|总是",
        "1 - Not at all|2|3|4|5 - Very much",
        "1. Poor|2. Fair|3. Good",
        "Strongly disagree|2|3|4|5|6|Strongly agree",
    ],
)
def test_answers_are_scored(read, words, above):
    words = words.split("|")
    text, scores = survey(words, above)
    table = read(text)
    assert table.feature_names == ["Item 1", "Item 2", "Item 3"]
    assert_array_equal(table.values, scores)
    said = " ".join(table.notes)
    assert "wording" in said if words[0][0] == "1" else f"“{words[-1]}” = {len(words)}" in said


def test_a_point_that_nobody_chose_keeps_its_place(read):
    text, scores = survey(["Disagree", "Neutral", "Agree", "Strongly agree"])
    assert_array_equal(read(text).values, scores + 1)


def test_blocks_of_five_and_seven_points_are_scored_apart(read):
    five = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    seven = [*five[:2], "Somewhat disagree", five[2], "Somewhat agree", *five[3:]]
    table = read("a,b\n" + "".join(f"{five[i % 5]},{seven[i % 7]}\n" for i in range(14)))
    assert table.values.tolist() == [[i % 5 + 1, i % 7 + 1] for i in range(14)]


def test_no_answer_is_a_gap(read):
    text, scores = survey(["Never", "Sometimes", "Often", "Don't know"])
    assert_array_equal(read(text).values, np.where(scores == 4, np.nan, scores))


def test_a_lone_column_of_answers_is_a_label_until_it_is_wanted(read):
    text = "smokes,x,y\nnever,1,2\noften,5,3\nnever,4,4.5\nsometimes,2,2\n"
    assert read(text).feature_names == ["x", "y"]
    assert "--use smokes" in read(text).notes[0]
    assert read(text, use="smokes").values[:, 0].tolist() == [1, 3, 1, 2]


@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
@pytest.mark.parametrize("ticked", ["2,3 3 1,2 2,4 1,3 4", "1,2,4 3 2 1 2 4", "1|3 3 2 1 2 4"])
def test_ticked_choices_are_no_decimals(read, ticked, delimiter):
    rows = [
        f'"{cell}"{delimiter}{i % 4}{delimiter}{i * i}' for i, cell in enumerate(ticked.split())
    ]
    table = read("\n".join([delimiter.join(["Q0", "a", "b"]), *rows]))
    assert (table.feature_names, table.labels["Q0"]) == (["a", "b"], ticked.split())
    assert any("“Q0” holds lists" in note for note in table.notes)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a;b\n1,2;3,4\n5,6;7,8\n2;3\n", [1.2, 5.6, 2]),
        ("a\tb\n1,7\t3\n2,3\t7\n3\t3\n3,7\t1\n", [1.7, 2.3, 3, 3.7]),
        ("a\tb\n1,5\t3\n2,5\t7\n5\t3\n", [1.5, 2.5, 5]),
        ("a\tb\n2,3\t3,0\n1,2\t7,1\n3\t3\n", [2.3, 1.2, 3]),
    ],
)
def test_small_decimals_are_no_ticked_choices(read, text, first):
    assert read(text).values[:, 0].tolist() == first


def test_a_first_cell_that_looks_compressed(read):
    assert read("term,a,b\nx^2,1,2\nx^3,5,3\nx,4,4\n").labels["term"] == ["x^2", "x^3", "x"]


def test_one_missing_code_gives_one_note(read):
    assert sum("-999" in note for note in read(table_with("-999")).notes) == 1


def table_of_ids(heading, ids):
    rows = (f"{name},{row * 7 % 11}.5,{row * 5 % 13}.1\n" for row, name in enumerate(ids))
    return f"{heading},a,b\n" + "".join(rows)


@pytest.mark.parametrize(
    ("name", "options"),
    [("sample", {}), ("ID number", {}), ("well", {"row_name": "well"}), ("id", {"sample": 2000})],
)
def test_words_far_down_a_column_of_ids_keep_their_spelling(read, monkeypatch, name, options):
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**12)
    ids = [*map(str, range(1, 1500)), "QC", "12a", "1500"]
    table = read(table_of_ids(name, ids), **options)
    assert (table.labels[name], table.feature_names) == (ids, ["a", "b"])


LATE_SPELLINGS = {
    "zeros": [f"{number:05}" for number in range(11500, 9990, -1)],
    "long": [*map(str, range(1, 1500)), "90071992547409931", "90071992547409932"],
}


@pytest.mark.parametrize("ids", LATE_SPELLINGS.values(), ids=LATE_SPELLINGS)
@pytest.mark.parametrize(
    ("name", "options"), [("id", {}), ("well", {"row_name": "well"}), ("id", {"sample": 2000})]
)
def test_digits_far_down_a_column_of_ids_stay_as_typed(read, monkeypatch, ids, name, options):
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**12)
    table = read(table_of_ids(name, ids), **options)
    assert (table.labels[name], table.feature_names) == (ids, ["a", "b"])


def test_fractions_far_down_a_column_of_ids_are_doubted_or_kept_as_typed(read):
    ids = [*map(str, range(3, 1500)), "2.1", "2.10", "1500"]
    text = table_of_ids("id", ids)
    assert any("“id”" in note for note in read(text).notes)
    assert read(text, row_name="id").labels["id"] == ids


def test_padded_ids_stay_as_typed_in_the_last_of_many_columns(read):
    values = np.random.default_rng(0).normal(size=(9, 12)).round(2)
    ids = [f"{number:03}" for number in range(9)]
    header = ",".join(f"x{column}" for column in range(12))
    rows = (f"{','.join(map(str, row))},{name}\n" for row, name in zip(values, ids, strict=True))
    assert read(f"{header},id\n" + "".join(rows)).labels["id"] == ids
