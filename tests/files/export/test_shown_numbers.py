import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import f_oneway
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA as Oracle

from pcagui.cli import main
from pcagui.results.result_table import p_text

IRIS = load_iris(as_frame=True)


@pytest.fixture
def fit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    IRIS.data.assign(kind=IRIS.target_names[IRIS.target]).to_csv("in.csv", index=False)

    def run(*options):
        assert main(["fit", "in.csv", *options]) == 0

    return run


@pytest.mark.parametrize(
    ("p", "decimals", "shown"),
    [
        (0, None, "< 0.001"),
        (0.00099, None, "< 0.001"),
        (0.001, None, "0.001"),
        (0.004, 1, "0.004"),
        (0.00002, 5, "0.00002"),
        (1, None, "1.000"),
    ],
)
def test_no_p_reads_as_zero(p, decimals, shown):
    assert p_text(p, decimals) == shown


def test_the_report_prints_p_as_a_journal_does_and_csv_keeps_the_number(fit, tmp_path):
    tables = [f"--table={name}={name}.csv" for name in ("adequacy", "associations", "group-tests")]
    fit("--components=4", "--report=r.html", *tables)
    scores = Oracle().fit_transform(IRIS.data)
    true = f_oneway(*(scores[IRIS.target == kind] for kind in range(3))).pvalue
    np.testing.assert_allclose(pd.read_csv("associations.csv")["p"], true, rtol=1e-6)
    report = (tmp_path / "r.html").read_text("utf-8")
    shown = re.findall(r"<td>PC\d</td><td>kind</td><td>[^<]*</td><td>([^<]*)</td>", report)
    assert shown == ["&lt; 0.001" if p < 0.001 else f"{p:.3f}" for p in true]
    assert "<td>p</td><td>&lt; 0.001</td>" in report
    assert re.search(r"<tr><td>kind</td>(<td>[^<]*</td>){2}<td>0.001</td>", report)


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("diagnostics", "past a limit"),
        ("variance-table", "kept"),
        ("rules", "components"),
        ("alarms", "past with one more"),
    ],
)
def test_flags_and_counts_are_written_whole(fit, table, column):
    fit("--components=2", f"--table={table}=out.csv")
    cells = pd.read_csv("out.csv", dtype=str)[column]
    assert cells.str.fullmatch("[0-9]").all()
    assert cells.ne("0").any()
