import numpy as np
import pandas as pd
import pytest

from pcagui import read_table
from pcagui.files.examples import EXAMPLES

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(np.exp(RANDOM.normal(4, 1.5, (40, 1))), (40, 4))
NUMBERED, TISSUES = ["ctrl_1", "ctrl_2", "ko_1", "ko_2"], ["liver", "lung", "skin", "gut"]
WORDS = [f"{a}{b}x" for a in "abcdefgh" for b in "aeiou"]


def offers(path, **options):
    return any("--transpose" in note for note in read_table(path, **options).notes)


@pytest.fixture
def table(tmp_path):
    def write(corner, names, columns, values=COUNTS):
        pd.DataFrame(values, pd.Index(names, name=corner), columns).to_csv(tmp_path / "t.csv")
        return tmp_path / "t.csv"

    return write


@pytest.mark.parametrize(
    ("corner", "names", "columns"),
    [
        ("Geneid", WORDS, NUMBERED),
        ("metabolite", WORDS, TISSUES),
        (None, [f"ENSG{i:011}" for i in range(40)], TISSUES),
        (None, ["Actb", "Gapdh", *WORDS[2:]], NUMBERED),
        ("Wavenumber (cm-1)", np.linspace(4000, 400, 40).round(1), TISSUES),
    ],
)
def test_variables_in_rows_are_noticed(table, corner, names, columns):
    assert offers(table(corner, names, columns))
    assert not offers(table(corner, names, columns), transpose=True)


def test_ordinary_tables_are_left_alone(table):
    assert not offers(table("subject", WORDS, NUMBERED))
    traits = RANDOM.random((40, 4)) * [5000, 1, 40, 0.01]
    assert not offers(table("protein", WORDS, ["mass", "charge", "pH7", "k2"], traits))
    assert not offers(table("protein", RANDOM.random(40), NUMBERED))
    assert not any(offers(example.path) for example in EXAMPLES.values())
