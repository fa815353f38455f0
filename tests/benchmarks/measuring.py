"""The tables and the stopwatch that the benchmarks share."""

import time

import numpy as np

SHAPES = {
    "tall": (1_000_000, 50),
    "mid": (20_000, 784),
    "square": (5_000, 2_000),
    "wide": (200, 20_000),
}


def make_table(rows, columns, offset):
    """A decaying spectrum plus noise. Deviations are near 2, and means up to `offset`."""
    rng = np.random.default_rng(0)
    rank = min(rows, columns, 40)
    values = (rng.standard_normal((rows, rank)) * 0.85 ** np.arange(rank)) @ rng.standard_normal(
        (rank, columns)
    )
    values += 0.3 * rng.standard_normal((rows, columns))
    values += rng.uniform(-offset, offset, columns)
    return values


def best_times(*jobs, rounds=5):
    """Each job's best time. They take turns, so that a busy moment hits them alike."""
    times = np.empty((rounds, len(jobs)))
    for round_number in range(rounds):
        for index, job in enumerate(jobs):
            # BLAS threads spin after a call; the next job should not compete with them.
            time.sleep(0.2)
            start = time.perf_counter()
            job()
            times[round_number, index] = time.perf_counter() - start
    return times.min(axis=0)
