"""On a LocalCluster: a Dask array beside dask-ml's PCA, and a folder beside one process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import dask.array as da
import numpy as np
from dask import delayed
from distributed import Client, LocalCluster, wait
from measuring import make_frame, make_table, median_times, report

from pcagui import PCA
from pcagui.cli import main

PARTS, ROWS, COLUMNS, KEPT = 16, 25_000, 50, 10
SIZE = f"{PARTS * ROWS:,} × {COLUMNS}"


def run(folder):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=50,
        ) as cluster,
        Client(cluster),
    ):
        beside_dask_ml()
        beside_one_process(Path(folder, "parts"), cluster.scheduler_address)


def beside_dask_ml():
    try:
        from dask_ml.decomposition import PCA as Peer
    except ImportError as error:
        print(f"dask-ml is skipped: {error}.")
        return
    made = (delayed(make_table)(ROWS, COLUMNS, seed) for seed in range(PARTS))
    table = da.concatenate([da.from_delayed(each, (ROWS, COLUMNS), float) for each in made])
    wait(table := table.persist())
    ours = partial(PCA(KEPT).fit, table)
    for solver in "full", "randomized":
        theirs = partial(Peer(KEPT, svd_solver=solver, random_state=0).fit, table)
        # This also has the workers import what each needs.
        apart = np.abs(theirs().explained_variance_ / ours().explained_variance_ - 1).max()
        peer = f"dask-ml, {solver} (variances {apart:.0e} apart)"
        report(
            f"`PCA` of a Dask array, {SIZE}", peer, *median_times(ours, theirs, rounds=3), faster=1
        )


def beside_one_process(folder, address):
    folder.mkdir()
    for seed in range(PARTS):
        make_frame(ROWS, COLUMNS, seed).write_csv(folder / f"{seed}.csv")

    def fit(*how):
        options = "--components", str(KEPT), "--scores", str(folder.with_name("scores.csv"))
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            assert main(["fit", str(folder), *options, *how]) == 0

    times = median_times(partial(fit, "--scheduler", address), partial(fit, "--stream"), rounds=3)
    report(f"{PARTS} CSV parts to scores, {SIZE}", "`--stream` in one process", *times, faster=1)
