import csv
import io

import numpy as np
import pytest
from files.reading.test_formats import FORMATS
from files.reading.test_text_layouts import SAME_TABLE
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pcagui import read_table
from pcagui.text.notes import InputError


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("properties") / "table"


@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.integers(5, 30), st.integers(2, 7)),
    delimiter=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    form=st.sampled_from(["", ".1f", ",.2f", ".4e"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    gap=st.sampled_from(["", "NA", "#N/A", "?"]),
    extras=st.sets(st.sampled_from(["header", "labels", "title", "units", "footer"])),
)
def test_random_tables_in_random_dialects(
    path, seed, shape, delimiter, decimal, form, quoting, ending, encoding, gap, extras
):
    rng = np.random.default_rng(seed)
    numbers = rng.standard_normal(shape) * 10.0 ** rng.integers(0, 6, shape[1])
    rows = [[format(number, form) for number in row] for row in numbers.tolist()]
    expected = np.array([[float(cell.replace(",", "")) for cell in row] for row in rows])
    if decimal == ",":
        rows = [[cell.translate(str.maketrans(".,", ",.")) for cell in row] for row in rows]
    row, column = rng.integers(shape)
    rows[row][column], expected[row, column] = gap or "-" * (delimiter == " "), np.nan
    if "header" in extras:
        names = [[f"größe {chr(97 + index)}" for index in range(shape[1])]]
        rows = names + [["mg/l"] * shape[1]] * ("units" in extras) + rows
    if "labels" in extras:
        rows = [[f"{rng.choice(['wet, cold', 'dry; hot'])} {i}", *r] for i, r in enumerate(rows)]
    rows = (
        [["Survey"], []] * ("title" in extras) + rows + [[], ["Source: us"]] * ("footer" in extras)
    )
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    assert_array_equal(read_table(path).values, expected)


SOUND = [*FORMATS.values(), *(text.encode() for text in SAME_TABLE.values())]
SPLINTERS = st.sampled_from([bytes([byte]) for byte in b'\n\r,;\t "#.-e9']) | st.binary(max_size=4)


@settings(max_examples=300)
@given(
    st.sampled_from(range(len(SOUND))),
    st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 3, 20, 10**6]), SPLINTERS)),
    st.booleans(),
)
def test_a_damaged_file_gives_a_table_or_our_own_error(path, choice, damages, transpose):
    content = SOUND[choice]
    for place, lost, splinter in damages:
        at = int(place * len(content))
        content = content[:at] + splinter + content[at + lost :]
    path.write_bytes(content)
    try:
        table = read_table(path, transpose=transpose)
    except InputError as error:
        assert str(error.message).endswith(".")
    else:
        assert table.values.shape[1] == len(table.feature_names) > 0
