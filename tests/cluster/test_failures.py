"""A cluster that is absent, loses a worker or is told to stop."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA as Oracle

from pcagui.files.reading.large import workers
from pcagui.text.notes import InputError


def test_the_loss_of_a_worker_changes_nothing(run, client, on_cluster, frame, write_parts):
    write_parts(frame)
    mark = Path("died").absolute()

    def die_once_while_writing():
        from pcagui.files.export.csv_export import CsvWriter

        write = CsvWriter.write

        def dying(self, table):
            write(self, table)
            if table.rows == 130 and not mark.exists():
                mark.touch()
                os._exit(1)

        CsvWriter.write = dying

    client.run(die_once_while_writing)
    found = json.loads(run(f"fit in --components 2 --json --scores s.csv {on_cluster}").out)
    assert mark.exists()
    oracle = Oracle(2)
    scores = oracle.fit_transform(frame[list("abcde")])
    assert_allclose(found["components"], oracle.components_, atol=1e-10)
    assert_allclose(pd.read_csv("s.csv")[["PC1", "PC2"]], scores, atol=1e-9)
    assert sorted(path.name for path in Path().iterdir()) == ["died", "in", "s.csv"]


def test_ctrl_c_leaves_nothing(run, client, on_cluster, frame, write_parts, monkeypatch):
    def interrupt(stage, fraction):
        if str(stage) == "Projecting":
            raise KeyboardInterrupt

    write_parts(frame)
    monkeypatch.setattr("pcagui.cli.progress.silent", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run(f"fit in --scores s.csv {on_cluster}")
    assert [path.name for path in Path().iterdir()] == ["in"]
    wanted = client.run_on_scheduler(
        lambda dask_scheduler: [key for key, task in dask_scheduler.tasks.items() if task.who_wants]
    )
    assert wanted == []


def test_a_fault_on_a_worker_is_a_sentence(client):
    cluster = workers.Cluster(client.scheduler.address, print)
    with pytest.raises(InputError, match=r"failed on b.csv \(ModuleNotFoundError"):
        list(cluster.map(lambda name: __import__(name).__name__, ["os", "a b"], ["a", "b.csv"]))
    cluster.close()


@pytest.mark.parametrize("is_listening", [False, True], ids=["refusing", "silent"])
def test_a_scheduler_that_does_not_answer(run, frame, monkeypatch, is_listening):
    frame.to_csv("t.csv", index=False)
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if is_listening:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        said = run(f"fit t.csv --scheduler {address}", 2).err
    assert said == f"pcagui: No Dask scheduler answers at {address}.\n"


def test_without_the_extra(run, on_cluster, frame, monkeypatch):
    frame.to_csv("t.csv", index=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in run(f"fit t.csv {on_cluster}", 2).err


def test_dask_is_not_imported_unless_it_is_used(run, frame, write_parts):
    write_parts(frame)
    script = (
        "import sys, pcagui; from pcagui.cli import main;"
        "assert main(['fit', 'in', '--stream', '--scores', 's.csv']) == 0;"
        "pcagui.PCA().partial_fit([[1, 2], [3, 5]]).transform([[1, 1]]);"
        "assert not {'dask', 'distributed'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
