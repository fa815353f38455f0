"""Places in a ranking."""

import numpy as np

from pcagui.core.basics import Floats, Indices


def ranks_from_the_top(values: Floats, tolerance: float) -> Indices:
    """1 is the highest. Values within `tolerance` of each other share the better rank."""
    order = np.argsort(-values)
    is_lower = np.append(True, -np.diff(values[order]) > tolerance)
    ranks = np.empty(len(values), np.intp)
    ranks[order] = np.maximum.accumulate(np.where(is_lower, np.arange(1, len(values) + 1), 0))
    return ranks
