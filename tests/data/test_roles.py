import numpy as np
import pandas as pd
import pytest

from pcagui import read_table
from pcagui.cli import main

ROWS = 12


@pytest.fixture
def table_with(tmp_path):
    def read(name, cells, place=0, header=True):
        frame = pd.DataFrame(np.random.default_rng(0).random((ROWS, 3)), columns=list("xyz"))
        frame.insert(place, name, list(cells))
        frame.to_csv(tmp_path / "t.csv", index=False, header=header)
        return read_table(tmp_path / "t.csv")

    return read


@pytest.mark.parametrize(
    ("name", "cells", "said"),
    [
        ("site", "ab" * 6, "holds text"),
        ("day", pd.date_range("2021-01-01", periods=ROWS), "dates"),
        ("date", range(20210101, 20210113), "dates"),
        ("n", range(1, 13), "running index"),
        ("PatientID", np.arange(ROWS) * 37 % 101, "an id"),
        ("Subject", np.arange(ROWS) // 2, "an id"),
        ("Sample", [*range(101, 111), "QC1", "QC2"], "an id"),
        ("Date", 44000.25 + np.arange(ROWS), "dates"),
        ("time", 1_600_000_000 + 60 * np.arange(ROWS), "dates"),
        ("Class", [1, 2, 3] * 4, "class codes"),
        ("cell_type", [0, 1] * 6, "class codes"),
    ],
)
def test_what_is_no_measurement_is_carried_along(table_with, name, cells, said):
    table = table_with(name, cells)
    assert (table.feature_names, list(table.labels)) == (list("xyz"), [name])
    assert said in table.notes[0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [("NO", [31, 12, 45, 8] * 3), ("group size", [2, 30] * 6), ("target", np.arange(ROWS) / 7)],
)
def test_a_measurement_with_a_suspicious_name_stays(table_with, name, cells):
    table = table_with(name, cells, place=1)
    assert name in table.feature_names
    assert not table.notes


def test_a_doubtful_column_stays_with_an_offer(table_with):
    table = table_with("year", [2007, 2008] * 6, place=1)
    assert "year" in table.feature_names
    assert "--label year" in table.notes[0]
    assert "like an id" in table_with("sample_id", 1.1 + np.arange(ROWS)).notes[0]
    assert "--label V4" in table_with("", [1, 2, 3] * 4, place=3, header=False).notes[1]


@pytest.mark.filterwarnings("error")
def test_infinite_cells_in_the_first_column_raise_no_warning(table_with):
    assert "n" in table_with("n", [np.inf, np.inf, *range(ROWS - 2)]).feature_names


def test_ids_keep_their_spelling(table_with):
    ids = [f"{number:03}" for number in range(ROWS)]
    assert table_with("id", ids).labels["id"] == ids
    ids = [*map(str, range(ROWS - 1)), "7b"]
    assert table_with("id", ids).labels["id"] == ids


@pytest.fixture
def join(tmp_path):
    def read(labels):
        (tmp_path / "t.csv").write_text("id,x,y\ns1,1.5,2\ns2,3,1\ns3,4,8\n")
        (tmp_path / "l.csv").write_text(labels)
        return read_table(tmp_path / "t.csv", join=tmp_path / "l.csv")

    return read


def test_labels_are_joined_by_name_and_misses_reported(join):
    table = join("group,dose,sample\ndrug,5,s3\nctrl,0,s1\nctrl,0,s9\n")
    assert table.labels["group"] == ["ctrl", "", "drug"]
    assert table.labels["dose"] == ["0", "", "5"]
    assert "no match for 1 row: “s2”. 1 row of it matched nothing: “s9”" in table.notes[0]


def test_a_label_file_needs_no_header(join):
    assert join("s1\ta\ns2\tb\ns3\ta\n").labels["V2"] == ["a", "b", "a"]


@pytest.mark.parametrize(
    ("labels", "cause"), [("id,g\nt1,a\nt2,b\n", "No row"), ("id,g\ns1,a\ns1,b\n", "two ways")]
)
def test_a_join_that_cannot_be_trusted_is_refused(join, labels, cause):
    with pytest.raises(ValueError, match=cause):
        join(labels)


def test_a_property_beside_a_spectrum_is_doubted_even_after_snv(tmp_path, capsys):
    spectra = np.random.default_rng(0).random((12, 1)) * np.linspace(1, 2, 40) ** 2 + 1
    header = ",".join(["octane", *(f"{900 + 2 * i} nm" for i in range(40))])
    table = np.c_[np.linspace(83.1, 89.7, 12), spectra]
    np.savetxt(tmp_path / "t.csv", table, delimiter=",", header=header, comments="")
    main(["fit", str(tmp_path / "t.csv"), "--normalise", "snv"])
    assert "--label octane" in capsys.readouterr().err
