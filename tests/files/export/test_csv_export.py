import codecs
import csv
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import pcagui
from pcagui.cli import main
from pcagui.data.dataset import Categories
from pcagui.files.atomic import atomic_file
from pcagui.files.export.csv_export import CsvWriter, write_csv
from pcagui.results.result_table import ResultTable, small_table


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


@pytest.mark.parametrize("european", [False, True])
@pytest.mark.parametrize("row", ["c", "ç"])
@pytest.mark.parametrize("name", ["ID", "ID number", 'ID "x"', "ID,a;b"])
def test_no_file_starts_as_sylk_does(tmp_path, name, row, european):
    path, values = tmp_path / "out.csv", np.array([[1.5, 2], [3, 5.5], [4, 4]])
    write_csv(small_table(name, ["a", "b", row], ["x", "y"], values), path, european=european)
    assert path.read_bytes().removeprefix(codecs.BOM_UTF8).startswith(b'"ID')
    assert list(pd.read_csv(path, sep=";" if european else ",")) == [name, "x", "y"]
    assert pcagui.read_table(path).labels == {name: ["a", "b", row]}


def write_batches(path, batches):
    with atomic_file(path) as stream:
        writer = CsvWriter(stream, path.name, european=False)
        for names in batches:
            writer.write(small_table("ID", names, ["x"], np.ones((len(names), 1))))
    return path.read_bytes()


@given(st.lists(st.lists(st.text('ab,"é温', max_size=3), min_size=1, max_size=4), min_size=1))
def test_batches_give_the_bytes_of_the_whole(tmp_path_factory, batches):
    path = tmp_path_factory.mktemp("csv") / "out.csv"
    names = [name for batch in batches for name in batch]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pcagui.files.export.csv_export.MOVE_BYTES", 7)
        streamed = write_batches(path, batches)
    assert streamed == write_batches(path, [names])
    assert streamed.startswith(codecs.BOM_UTF8) != "".join(names).isascii()


def test_a_late_mark_does_not_bring_the_file_into_memory(tmp_path):
    path, names = tmp_path / "out.csv", ["a" * 1000] * 1000
    with atomic_file(path) as stream:
        writer = CsvWriter(stream, path.name, european=False)
        for _ in range(40):
            writer.write(small_table("name", names, ["x"], np.ones((1000, 1))))
        tracemalloc.start()
        writer.write(small_table("name", ["é"], ["x"], np.ones((1, 1))))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < path.stat().st_size / 3
    assert path.read_text("utf-8") == "\ufeffname,x\n" + f"{names[0]},1.0\n" * 40_000 + "é,1.0\n"


def test_each_number_of_a_label_is_written_on_its_own_merits(tmp_path):
    keys = [("dose", np.array([-2, 2.5, np.nan, 1e300]))]
    table = ResultTable(4, keys, ["x"], np.ones((4, 1)).__getitem__)
    write_csv(table, tmp_path / "out.csv", european=True)
    lines = (tmp_path / "out.csv").read_text().splitlines()
    assert lines[1:] == ["-2;1,0", "2,5;1,0", ";1,0", "1e+300;1,0"]


def test_text_that_is_not_written_brings_no_mark(tmp_path):
    keys = [("kind", Categories(np.array([0]), ["a", "é"]))]
    write_csv(ResultTable(1, keys, ["x"], np.ones((1, 1)).__getitem__), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == b"kind,x\na,1.0\n"


@pytest.mark.parametrize("dialect", [[], ["--european"]])
def test_the_command_writes_the_same_bytes_whether_or_not_it_streams(
    tmp_path, monkeypatch, dialect
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**9)
    rows = [f"s{n},{n % 3},{n % 7},{n % 11}" for n in range(300)]
    text = "\n".join(["ID,dose,a,b", *rows, "é,2.5,1,2", "z,1e-7,1,2"])
    (tmp_path / "t.csv").write_text(text, "utf-8")
    assert main(["fit", "t.csv", "--label=dose", "--save=p.pcagui"]) == 0
    for way in "stream", "no-stream":
        assert main(["transform", "p.pcagui", "t.csv", f"--{way}", "--scores", way, *dialect]) == 0
    assert (tmp_path / "stream").read_bytes() == (tmp_path / "no-stream").read_bytes()
    read = pd.read_csv("stream", **({"sep": ";", "decimal": ","} if dialect else {}))
    assert list(map(float, read["dose"][-3:])) == [2, 2.5, 1e-7]
