"""The tables, the stopwatches and the report that the benchmarks share."""

import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np

SHAPES = {
    "tall": (1_000_000, 50),
    "mid": (20_000, 784),
    "square": (5_000, 2_000),
    "wide": (200, 20_000),
}
HERE = Path(__file__).parent


def make_table(rows, columns, seed=0):
    """A decaying spectrum plus noise, in units up to 100 times apart, and one constant column."""
    layout, rng = np.random.default_rng(0), np.random.default_rng([1, seed])
    rank = min(rows, columns, 40)
    hidden = rng.standard_normal((rows, rank)) * 0.85 ** np.arange(rank)
    values = hidden @ layout.standard_normal((rank, columns))
    values += 0.3 * rng.standard_normal((rows, columns))
    values += layout.uniform(-20, 20, columns)
    values *= 10 ** layout.uniform(-1, 1, columns)
    values[:, columns // 2] = 7
    return values


def make_frame(rows, columns, seed=0):
    """With a label of five classes."""
    import polars as pl

    values = make_table(rows, columns, seed).round(5)
    classes = np.digitize(values[:, 0], np.quantile(values[:, 0], [0.2, 0.4, 0.6, 0.8]))
    frame = pl.DataFrame(values, [f"x{index}" for index in range(columns)])
    return frame.with_columns(kind=pl.Series(list("abcde")).gather(classes))


@cache
def csv_of(shape, folder):
    path = Path(folder, f"{shape}.csv")
    if not path.exists():
        make_frame(*SHAPES[shape]).write_csv(path)
        os.sync()  # Or the next job that saves anything would wait for this file.
    return path


def median_times(*jobs, rounds=5):
    """They take turns, so that a busy moment hits them alike."""
    times = np.empty((rounds, len(jobs)))
    for round_number in range(rounds):
        for index, job in enumerate(jobs):
            # BLAS threads spin after a call; the next job should not compete with them.
            time.sleep(0.2)
            start = time.perf_counter()
            job()
            times[round_number, index] = time.perf_counter() - start
    return np.median(times, axis=0)


def python(*arguments):
    """Run a new process, and give what it printed."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{1000 * seconds:.0f} ms"


def megabytes(size):
    return f"{size / 1e6:,.0f} MB"


def report(work, peer, ours, theirs, *, faster=None, at_most=None, unit=duration):
    ratio, target = (theirs / ours, faster) if faster else (ours / theirs, at_most)
    met = ratio >= faster if faster else ratio <= at_most
    result = f"{ratio:.2f}× {'faster' if faster else 'as much'}"
    cells = work, peer, unit(ours), unit(theirs), result, f"{target}×{'' if met else ', missed'}"
    print("|", " | ".join(cells), "|", flush=True)
