import numpy as np
import pandas as pd
import pytest
from samples import low_rank

from pcagui.cli import main

WIDE = pd.DataFrame(low_rank(12, 5, 2, 0.5).round(2), columns=list("abcde"))
WIDE.index = pd.Index([f"S{i}" for i in range(12)], name="sample")
CORRELATIONS = WIDE.corr().round(2)


@pytest.fixture
def fit(tmp_path, capsys):
    def run(table, *options):
        text = table if isinstance(table, str) else table.to_csv()
        (tmp_path / "t.csv").write_text(text)
        return main(["fit", str(tmp_path / "t.csv"), *options]), capsys.readouterr().err

    return run


def long(frame=WIDE, name="analyte", value="conc"):
    return frame.melt(var_name=name, value_name=value, ignore_index=False)


@pytest.mark.parametrize(
    "table",
    [
        long(),
        long().sort_index().assign(unit="mg"),
        long().iloc[3:-2],
        long(WIDE.set_axis(range(400, 450, 10), axis=1), "wavelength"),
    ],
)
def test_a_long_table_is_refused_until_its_values_are_chosen(fit, table):
    status, said = fit(table)
    assert (status, "long table" in said) == (2, True)
    assert "--use conc" in said
    assert fit(table, "--use", "conc")[0] == 0


def test_a_long_table_with_more_numbers_gets_a_note(fit):
    status, said = fit(long(value="value").assign(error=np.linspace(1, 2, 60)))
    assert (status, "long table" in said) == (0, True)


def test_a_long_table_may_have_years(fit):
    years = [long(value="Value").assign(Year=year) for year in (2020, 2021)]
    assert "long table" in fit(pd.concat(years))[1]


def test_a_design_with_two_factors_is_not_long(fit):
    table = WIDE[["a", "b"]].assign(block=list("xyz") * 4, dose=list("pppqqqrrrsss"))
    assert "long" not in fit(table)[1]


def half(lower, diagonal=True):
    mask = np.tri(5, k=0 if diagonal else -1, dtype=bool)
    return CORRELATIONS.where(mask if lower else mask.T)


@pytest.mark.parametrize(
    "table",
    [
        CORRELATIONS,
        WIDE.cov(),
        CORRELATIONS.to_csv(header=False, index=False),
        *(half(lower, diagonal) for lower in (True, False) for diagonal in (True, False)),
        half(True).to_csv().replace(",1.0", ",-"),
        "\n".join(line.rstrip(",") for line in half(True).to_csv().split()),
        pd.concat([WIDE.mean().rename("M"), WIDE.std().rename("SD"), half(True, False)], axis=1),
        half(True).map(lambda r: "" if np.isnan(r) else f"{r}**" if 0.5 < abs(r) < 1 else r),
    ],
)
def test_a_matrix_is_called_one(fit, table):
    assert "correlation" in fit(table)[1]


def test_a_square_table_of_samples_is_no_matrix(fit):
    assert "correlation" not in fit(WIDE.head(5))[1]


@pytest.mark.parametrize("way", ["--stream", "--no-stream"])
def test_one_row_that_makes_pc1_is_named(fit, monkeypatch, way):
    monkeypatch.setattr("pcagui.files.reading.rows.body.CHUNK_BYTES", 2**9)
    table = pd.DataFrame(low_rank(300, 3, 2, 0.5), [f"s{i}" for i in range(300)], list("abc"))
    assert "One row" not in fit(table, way)[1]
    table.iloc[250] = 90, 50, 70
    scores = np.linalg.svd(table - table.mean(), full_matrices=False).U[:, 0]
    assert f"makes {scores[250] ** 2:.1%} of PC1: “s250” on line 252" in fit(table, way)[1]


@pytest.mark.parametrize("names", [["q1", "q2", "q3"], ["calm", "warm", "kind"]])
def test_like_ratings_are_no_class_codes(fit, names):
    ratings = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (40, 3)), columns=names)
    assert "class codes" not in fit(ratings.assign(age=np.arange(40) / 3).to_csv(index=False))[1]
    assert "“won” is analysed, but" in fit(ratings.assign(won=[0, 1] * 20).to_csv(index=False))[1]
