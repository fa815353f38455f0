import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pcagui.files.csv_export import write_csv
from pcagui.study.results import ResultTable, small_table


@given(arrays(float, (4, 2), elements=st.floats(allow_nan=False)), st.booleans())
def test_numbers_read_back_to_the_last_bit(tmp_path_factory, values, european):
    path = tmp_path_factory.mktemp("csv") / "out.csv"
    write_csv(small_table("name", list("abcd"), ["x", "y"], values), path, european=european)
    dialect = {"sep": ";", "decimal": ","} if european else {}
    read = pd.read_csv(path, index_col=0, **dialect)
    assert np.array_equal(read.to_numpy(), values)


def test_text_stays_text(tmp_path):
    names = ["=1+1", "@x", "-2+3", "-2", 'a"b,c', "two\nlines", "温度", ""]
    table = small_table("+x", names, ["PC1"], np.zeros((len(names), 1)))
    notes = write_csv(table, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        firsts = [row[0] for row in csv.reader(file)]
    assert firsts == ["'+x", "'=1+1", "'@x", "'-2+3", *names[3:]]
    assert "apostrophe" in notes[0].text


def test_a_label_cannot_take_a_components_name(tmp_path):
    write_csv(small_table("PC1", ["a"], ["PC1"], np.ones((1, 1))), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "PC1 (2),PC1\na,1.0\n"


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def disk_full(part):
        raise OSError(28, "No space left on device")

    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(ValueError, match="No space left"):
        write_csv(ResultTable(3, [], ["x"], disk_full), tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
