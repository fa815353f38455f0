"""Two columns whose cloud is slanted, and neither round nor thin, so that a turn of it shows."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from pcagui.lessons.lesson_data import LessonData

CANDIDATES = 8
GOOD_CORRELATIONS = 0.4, 0.92
BEST_CORRELATION = 0.8


def slanted_plane(data: LessonData, rows: int) -> LessonData:
    """The columns of the data view if they will do, and otherwise the two that do best."""
    data = data.thinned(rows).narrowed(CANDIDATES)
    varying = {
        name: column
        for name, column in zip(data.names, data.values.T, strict=True)
        if np.ptp(column)
    }

    def correlation(pair: tuple[str, str]) -> float:
        return abs(float(np.corrcoef(varying[pair[0]], varying[pair[1]])[0, 1]))

    low, high = GOOD_CORRELATIONS
    pair = data.pair
    if not (set(pair) <= set(varying) and low <= correlation(pair) <= high):
        pair = min(combinations(varying, 2), key=lambda p: abs(correlation(p) - BEST_CORRELATION))
    return replace(data, pair=pair).plane(rows)
