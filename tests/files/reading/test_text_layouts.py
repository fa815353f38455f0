"""One small table, saved and typed in the many ways that people do."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pcagui.files.reading.rows import body

VALUES = [[1.5, 20, -3], [2.25, 10, 4], [4, 70, 5.5], [3.5, 40, 1]]
HEADER = "id,x,y,z\n"
ROWS = "a,1.5,20,-3\nb,2.25,10,4\nc,4,70,5.5\nd,3.5,40,1\n"
CLEAN = HEADER + ROWS
BARE = "1.5 20 -3\n2.25 10 4\n4 70 5.5\n3.5 40 1\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAME_TABLE = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": EUROPEAN,
    "decimal commas between spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": "".join(f'"{x}"\n' for x in EUROPEAN.replace(";", '","').split()),
    "sep line": "sep=;\r\n" + EUROPEAN,
    "spaces after commas": CLEAN.replace(",", ", "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters in the rows": HEADER + ROWS.replace("\n", ",\n"),
    "trailing delimiter in the header": "id,x,y,z,\n" + ROWS,
    "empty first column": "".join(f",{line}\n" for line in CLEAN.split()),
    "empty rows": CLEAN.replace("\nb", "\n,,,\n\nb") + ",,,\n",
    "titles": "Survey, spring 2021\nGain: 1.5\n\n" + CLEAN,
    "padded titles": "Survey,,,\nGain,1.5,,\n,,,\n" + CLEAN,
    "long preamble": "".join(f"Setting {i},{i}\n" for i in range(300)) + CLEAN,
    "comments": "# made by hand, twice\n#\n" + CLEAN.replace("\nc", "\n# check this\nc"),
    "commented header": "# saved today\n# x y z\n" + BARE,
    "units": HEADER + ",mm,-,%\n" + ROWS,
    "groups over the names": ",size,,mood\n" + CLEAN,
    "notes below": CLEAN + "Source: field book, 2020\n* provisional\n",
    "padded notes below": CLEAN + ",,,\nAll in mm,,,\n",
    "totals": CLEAN + "Total,11.25,140,7.5\nMean,2.8,35,1.9\n",
    "repeated header": CLEAN.replace("\nc", "\n" + HEADER + "c"),
    "R": '"x" "y" "z"\n' + ROWS.replace(",", " "),
    "pandas": ",x,y,z\n" + ROWS.translate(str.maketrans("abcd", "0123")),
    "aligned names with spaces": "the id   x   y   z\n"
    + "".join(
        f"plot {i}   " + "   ".join(row.split()) + "\n" for i, row in enumerate(BARE.splitlines())
    ),
    "inch mark": CLEAN.replace("b,", '5" pipe,'),
    "label with everything": CLEAN.replace("b,", '"two, ""quoted""\nlines",'),
    "row named like a comment": CLEAN.replace("a,", "#1,"),
    "signs": CLEAN.replace("-3", "−3")
    .replace("20", "20%")
    .replace("70", "$70")
    .replace("40", "４０"),
    "accountant's minus": CLEAN.replace("-3", "(3)"),
    "one slip of the decimal mark": CLEAN.replace(",", ";").replace("3.5", "3,5"),
    "statistics below": CLEAN + "Mean (n=4),2.8,35,1.9\nStd. Dev.,1,26,4\nN,4,4,4\n",
    "totals after an empty column": "".join(f",{x}\n" for x in (CLEAN + "Total,11,140,7").split()),
    "padded remark with a number": CLEAN + "Visits:,12,,\n",
    "rule under the header": HEADER + "--,-,-,-\n" + ROWS,
    "Markdown": "".join(
        f"|{line}|\n" for line in f"{HEADER}---,---,---,---\n{ROWS}".replace(",", "|").split()
    ),
    "dashes for units": HEADER + ",-,-,-\n" + ROWS,
    "tabs, and dates with spaces": (HEADER + ROWS.replace("\n", ",9 Jan 2020\n"))
    .replace("z", "z,when")
    .replace(",", "\t"),
    "numbered columns": HEADER + ",(1),(2),(3)\n" + ROWS,
    "index name on its own row": ",x,y,z\nid,,,\n" + ROWS,
    "title with as many commas": "Soil, water, air, and rock\n" + CLEAN,
    "calibration above": "Gain,1.0,1.1,0.9\n" + CLEAN,
    "header delimited in another way": "% x, y, z\n" + BARE,
    "tabs that only align": CLEAN.replace(",", "\t").replace("id\t", "id\t\t"),
    "tabs after commas": CLEAN.replace(",", ",\t"),
    "semicolons after each line": CLEAN.replace("\n", ";;\n"),
    "spaces before quotes": "".join(f'"{x}"\n' for x in CLEAN.replace(",", '", "').splitlines()),
    "invisible marks": CLEAN.replace(",", ",\u200e"),
    "DOS end of file": CLEAN.strip() + "\x1a",
    "margins of error": HEADER + ROWS.replace("\n", " ± 0.1\n").replace("0,", "0±2,"),
    "remark beside the table": CLEAN.replace("\n", ",,\n").replace("4,,", "4,,0.7"),
    "unit in the cells": HEADER + ROWS.replace("0,", "0 mg,"),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_however_it_is_written(read, text):
    table = read(text)
    assert table.feature_names == ["x", "y", "z"]
    assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("gęstość", "utf-8-sig"),
        ("Δ µm", "utf-16"),
        ("Δ µm", "utf-32"),
        ("matière sèche", "cp1252"),
        ("Säure in Äpfeln", "cp1252"),
        ("化学需氧量", "gbk"),
    ],
)
def test_encodings(read, name, encoding):
    assert read(CLEAN.replace("x", name).encode(encoding)).feature_names[0] == name


def test_another_encoding_can_be_named(read):
    assert (
        read(CLEAN.replace("x", "масса").encode("cp1251"), encoding="cp1251").feature_names[0]
        == "масса"
    )


@pytest.mark.parametrize(
    ("first", "names"),
    [
        ("sample,400,420,440", ["400", "420", "440"]),
        (",0,1,2", ["0", "1", "2"]),
        ("country,2015,2019,2020", ["2015", "2019", "2020"]),
        ("id,2019,2020,change", ["2019", "2020", "change"]),
        ("Sample,254,220,280", ["254", "220", "280"]),
        ("m/z,101.07,145.2,233.91", ["101.07", "145.2", "233.91"]),
        (",Abs,Abs,Abs\nid,400,420,440", ["400", "420", "440"]),
        (",400,420,440\n,nm,nm,nm", ["400", "420", "440"]),
        ("id,x,x,", ["x", "x (2)", "V4"]),
        ("id,Na,K,NA", ["Na", "K", "NA"]),
    ],
)
def test_unusual_headers(read, first, names):
    table = read(f"{first}\n{ROWS}")
    assert table.feature_names == names
    assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize("first", ["1 2 3", "0 0 0", "NA 2 NA", "<LOD 20 3"])
def test_a_first_row_of_data_is_no_header(read, first):
    assert len(read(f"{first}\n{BARE}").values) == 5


def test_years_that_repeat_under_groups(read):
    table = read(",Sales,,Cost,\nland,2019,2020,2019,2020\na,1,2,3,5\nb,4,1,2,2\nc,7,1,1,3\n")
    assert table.feature_names == ["Sales 2019", "Sales 2020", "Cost 2019", "Cost 2020"]


def test_rows_of_mostly_lost_cells_are_data_at_either_end(read):
    table = read(f"{HEADER}first,lost,lost,7\n{ROWS}last,lost,lost,8\n")
    assert_array_equal(table.values, [[np.nan, np.nan, 7], *VALUES, [np.nan, np.nan, 8]])


@pytest.mark.parametrize(
    ("above", "below", "rows"),
    [
        ("", ",22.5,280,15\n", 8),
        ("World,22.5,280,15\n", "", 8),
        ("", ",2.8125,35,1.875\n,1,2,3\n", 8),
        ("", "centre,2.8125,35,1.875\n", 9),
    ],
)
def test_a_summary_is_known_by_its_numbers(read, above, below, rows):
    table = read(HEADER + above + 2 * ROWS + below)
    assert_array_equal(table.values[:8], 2 * VALUES)
    assert len(table.values) == rows


@pytest.mark.parametrize(
    ("text", "offer"),
    [(CLEAN.replace("70", "-9999"), "--na=-9999"), (f"{HEADER}North,,,\n{ROWS}", "only a name")],
)
def test_what_may_be_no_data_is_pointed_out(read, text, offer):
    assert any(offer in note for note in read(text).notes)


def test_narrow_tables(read):
    assert read("mass\n1,5\n2,25\n4,0\n").values.ravel().tolist() == [1.5, 2.25, 4]
    assert read("body mass\n1.5\n2\n").feature_names == ["body mass"]
    table = read("Gain,1.5\nRun,7\nnm,counts\n400,3.5\n410,4.5\n425,2\n")
    assert (table.feature_names, len(table.values)) == (["nm", "counts"], 3)
    assert read("Results\n1.5 2\n3.5 1\n2.5 7\n").values[0].tolist() == [1.5, 2]
    table = read("By,Ann,,\nGain,2,,\nx,y,kind,\nkg,-,,\n1.5,2,a,\n3,1,a,\n2,7,b,\n4,4,b,\n")
    assert (table.feature_names, len(table.values)) == (["x", "y"], 4)


@pytest.mark.parametrize(
    ("text", "options", "first", "doubt"),
    [
        ("a;b\n1.141.727,65;31.148\n910,5;18.590\n", {}, [1141727.65, 31148], False),
        ("a;b\n1 141,5;31 148\n910,5;590\n", {}, [1141.5, 31148], False),
        ('a,b\n1\'141.5,"12,34,567"\n910.5,590\n', {}, [1141.5, 1234567], False),
        ("a;b\n1,561;0,673\n1,759;1,114\n", {}, [1.561, 0.673], False),
        ("a,b\n1.561,2.673\n1.759,1.114\n", {}, [1.561, 2.673], False),
        ("a\tb\n4,411\t3,343\n3,360\t3,589\n", {}, [4.411, 3.343], True),
        ("a\tb\n4,411\t3,343\n3,360\t589\n", {}, [4411, 3343], True),
        ("a\tb\n4,411\t3,343\n3,360\t3,589\n", {"decimal": "."}, [4411, 3343], False),
    ],
)
def test_thousands_and_decimals(read, text, options, first, doubt):
    table = read(text, **options)
    assert table.values[0].tolist() == first
    assert any("--decimal" in note for note in table.notes) == doubt


def test_missing_cells_and_stray_words(read):
    table = read("land,x,y\nNA,1.5,n/a\nDE,-200.0,2\nDE,3,<LOD\nFR,?,4\nFR,5,1\n", na="-200")
    assert np.isnan(table.values).sum(axis=0).tolist() == [2, 2]
    assert table.labels["land"][0] == "NA"
    assert any("“y”" in note and "“<LOD” on line 4" in note for note in table.notes)


@pytest.mark.parametrize(
    ("late", "expected"), [("2.5", 2.5), ("2,5", 2.5), ("1.234,5", 1234.5), ("oops", np.nan)]
)
def test_a_late_surprise(read, late, expected):
    table = read("a;b\n" + "7;31\n9;12\n" * 100_000 + f"{late};3\n")
    assert_array_equal(table.values[-2:], [[9, 12], [expected, 3]])


def test_a_column_is_judged_on_all_its_cells(read):
    table = read("a,b,c\n" + "1.5,<1,7\n" * 1500 + "2.5,3.5,word\n" * 4000)
    assert (table.feature_names, table.labels["c"][0]) == (["a", "b"], "7")


def test_chunks_join_up(read, monkeypatch):
    monkeypatch.setattr(body, "CHUNK_BYTES", 2**12)
    rows = [f'"name\n{i}",{i}.5,{i % 7}\n' for i in range(3000)]
    text = ("id,x,y\n" + "".join(rows) + "café,1,oops\n").encode("cp1252")
    table = read(text)
    assert table.values[:-1, 0].tolist() == [i + 0.5 for i in range(3000)]
    assert any("“oops” on line 6002" in note for note in table.notes)


def test_transposing_makes_a_text_row_a_label(read):
    text = "Counts\ngene,s1,s2,s3\ngroup,ctrl,drug,ctrl\nA,1.5,2,3\nB,4,7,5\n"
    table = read(text, transpose=True)
    assert table.labels == {"sample": ["s1", "s2", "s3"], "group": ["ctrl", "drug", "ctrl"]}
    assert (table.feature_names, table.values.tolist()) == (["A", "B"], [[1.5, 4], [2, 7], [3, 5]])


def test_options_overrule_the_guesses(read):
    assert len(read(CLEAN, header=False).values) == 5
    assert read(BARE, header=True).feature_names == ["1.5", "20", "-3"]
    assert len(read(CLEAN, skip_rows=2).values) == 3
    assert len(read(CLEAN + "Total,1,2,3\n", keep_totals=True).values) == 5
    assert_array_equal(read(CLEAN.replace(",", ":"), delimiter=":").values, VALUES)


BROKEN_TABLES = [
    (CLEAN.replace("70", "70,0"), "Line 4 has 5 cells"),
    (CLEAN.replace("70,", ""), "Line 4 has 3 cells"),
    (CLEAN.replace("20,", ""), "Line 2 has 3 cells"),
    (CLEAN.replace("20,", "20,1,"), "Line 2 has 5 cells"),
    (CLEAN[:-4], "Line 5 has 3 cells .* truncated"),
    (CLEAN.replace("b,", '"b,'), "line 3 does not end"),
    (CLEAN.replace("b,", '",').replace("c,", '",'), "line 3 does not end"),
    (CLEAN + "\nid,p,q,r\n" + ROWS, "second table seems to start on line 7.*--skip-rows 6"),
    (CLEAN + "id,p,q,r\n" + ROWS, "second table seems to start on line 6"),
    ("x,y,z\n1,5,2,0,3,1\n2,5,1,0,4,4\n", "both delimiter and decimal mark"),
    (CLEAN.replace(",", "~"), "--delimiter"),
    ("4 3\n" + BARE, "--skip-rows 1"),
    ("[[1.5,20,3],[2,10,4]]", "in brackets"),
    ("x,y\n" + BARE.replace(" ", ","), "header on line 1 has 2 names"),
]


@pytest.mark.parametrize(("text", "cause"), BROKEN_TABLES)
def test_a_broken_table_names_its_line(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_dashes_for_units_may_leave_out_a_column_of_ids(read):
    table = read("id,a,b\n,-,-\n31,1.5,2\n27,2.5,7\n45,0.5,3\n")
    assert table.values.tolist() == [[1.5, 2], [2.5, 7], [0.5, 3]]


def test_last_rows_whose_numbers_all_have_units_are_no_footer(read):
    table = read("name,mass,ph\na,1.5 g,7.1\nb,2.5 g,6.4\nc,4.5 g,6.8\nd,3.5 g,\ne,0.5 g,\n")
    assert table.values[:, 0].tolist() == [1.5, 2.5, 4.5, 3.5, 0.5]


@pytest.mark.parametrize("elsewhere", ["", "# a remark\n"])
def test_a_stray_carriage_return_never_joins_digits(read, elsewhere):
    assert np.isnan(read(CLEAN.replace("70", "7\r0") + elsewhere + ROWS).values[2, 1])
