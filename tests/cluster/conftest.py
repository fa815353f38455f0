import numpy as np
import pandas as pd
import polars as pl
import pytest
from samples import low_rank

from pcagui.cli import main

SIZES = 40, 1, 1000, 130, 29


@pytest.fixture(scope="session")
def client():
    """Of two workers in processes of their own, which a nanny starts again if they die."""
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # With no dashboard, its plain status pages would still listen on every interface.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            memory_limit=0,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def on_cluster(client):
    return f"--scheduler {client.scheduler.address}"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command line. In this process, the largest part takes two batches."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pcagui.files.reading.formats.parquet.BATCH_CELLS", 5900)

    def command(words, status=0):
        found = main(words.split())
        printed = capsys.readouterr()
        assert found == status, printed.err
        return printed

    return command


@pytest.fixture
def frame():
    rows = sum(SIZES)
    table = pd.DataFrame(np.exp(0.3 * low_rank(rows, 5, 3, 0.2)).round(5), columns=list("abcde"))
    table["e"] += np.arange(rows) / 128  # The parts' means differ.
    table["kind"] = np.resize(["x", "y", "z"], rows)
    return table


@pytest.fixture
def write_parts(tmp_path):
    """As `in/p1.csv` and so on. Two have their columns in another order, and two are Parquet."""

    def write(table):
        (tmp_path / "in").mkdir(exist_ok=True)
        ends = np.cumsum(SIZES)
        for number, (start, end) in enumerate(zip(ends - SIZES, ends, strict=True), 1):
            part = table[start:end]
            part = part[part.columns[::-1]] if number in (3, 5) else part
            if number in (3, 4):
                columns = {name: part[name].tolist() for name in part}
                pl.DataFrame(columns).write_parquet(tmp_path / f"in/p{number}.parquet")
            else:
                part.to_csv(tmp_path / f"in/p{number}.csv", index=False)

    return write
