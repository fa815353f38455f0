"""A streamed fit names the components that it lacks."""

import json

import numpy as np
import pandas as pd
import pytest
from samples import low_rank

from pcagui.cli import main


@pytest.fixture
def fit(tmp_path, capsys):
    def command(values, *options):
        pd.DataFrame(values).add_prefix("x").to_csv(tmp_path / "t.csv", index=False)
        assert main(["fit", str(tmp_path / "t.csv"), "--json", *options]) == 0
        printed = capsys.readouterr()
        return len(json.loads(printed.out)["explained_variance"]), printed.err

    return command


@pytest.mark.parametrize("noise", [0, 1e-9])
@pytest.mark.parametrize(("rank", "lost"), [(4, "PC5"), (2, "PC3 to PC5")])
def test_lost_components_are_named_and_the_whole_file_settles_it(fit, rank, lost, noise):
    values = low_rank(200, 5, rank, noise)
    count, said = fit(values, "--stream")
    assert count == rank
    assert f"Streaming leaves out {lost}:" in said
    count, said = fit(values, "--no-stream")
    assert count == np.linalg.matrix_rank(values - values.mean(axis=0))
    assert "leaves out" not in said


@pytest.mark.parametrize(
    ("rows", "normalise", "count"), [(200, "none", 5), (200, "sum", 4), (4, "none", 3)]
)
def test_components_that_could_not_exist_are_not_missed(fit, rows, normalise, count):
    values = np.column_stack([np.exp(0.3 * low_rank(rows, 5, 5, 0.5)), np.zeros(rows)])
    found, said = fit(values, "--stream", "--normalise", normalise)
    assert found == count
    assert "leaves out" not in said
