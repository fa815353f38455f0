"""Time some jobs against each other, so that a busy machine does not change their order."""

import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from pcagui.core.basics import Floats

Result = TypeVar("Result")

# The thread's own clock stands still while other work has the processor. On Windows it ticks
# only 64 times a second, which is too coarse.
CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time
STEADY_SECONDS = 0.2 if sys.platform == "win32" else 0.05
"""A job that has run this long in all needs no more repeats. Windows' clock also counts a wait."""


def race(
    jobs: Sequence[Callable[[], Result]], most_rounds: int, report: Callable[[float], None]
) -> tuple[list[Result], Floats]:
    """Each job's result, and the least of its times in seconds. `report` gets the share done.

    The jobs take turns, so that a slow spell costs each of them one timing and not all.
    """
    results: dict[int, Result] = {}
    least, spent = np.full(len(jobs), np.inf), np.zeros(len(jobs))
    for turn in range(most_rounds):
        places = np.flatnonzero(spent < STEADY_SECONDS).tolist()
        # Back and forth, or the first job would always find the caches as the last left them.
        for place in reversed(places) if turn % 2 else places:
            # Only quick jobs are repeated, so the first round stands for the whole.
            report(1 if turn else place / len(jobs))
            start = CLOCK()
            results[place] = jobs[place]()
            seconds = CLOCK() - start
            least[place] = min(least[place], seconds)
            spent[place] += seconds
    return list(results.values()), least
