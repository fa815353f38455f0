"""Rules for how many components to keep. Each compares the ratios with a bar."""

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.text.message import message

SHUFFLES = 40
PERCENTILE = 95


def count_above(ratios: Floats, bar: Floats) -> int:
    """The leading components that clear the bar, up to the first that does not."""
    clears = ratios > bar[: len(ratios)] * (1 + 1e-10)
    return len(ratios) if clears.all() else int(np.argmin(clears))


def mean_ratio(dimensions: int) -> Floats:
    return np.full(dimensions, 1 / dimensions)


def broken_stick(dimensions: int) -> Floats:
    """The expected lengths of the pieces of a stick broken at random, longest first."""
    return np.cumsum(1 / np.arange(dimensions, 0, -1, dtype=np.float64))[::-1] / dimensions


def spectrum_ratios(centred: Floats) -> Floats:
    small = centred.T @ centred if len(centred) > centred.shape[1] else centred @ centred.T
    return np.asarray(np.linalg.eigh(small).eigenvalues[::-1] / np.trace(small))


def shuffled_ratios(centred: Floats, seed: int, progress: Progress) -> Floats:
    """Parallel analysis: what the ratios reach when each column is shuffled by itself."""
    rng = np.random.default_rng(seed)
    columns = np.array(centred.T, order="C")
    trials = []
    for trial in range(SHUFFLES):
        progress(message("Shuffling the columns"), trial / SHUFFLES)
        trials.append(spectrum_ratios(rng.permuted(columns, axis=1, out=columns).T))
    return np.asarray(np.percentile(trials, PERCENTILE, axis=0))
