"""What a solver is asked for, and what it answers."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats

Keep = int | float
"""A count of components, or a share of the total variance in (0, 1]."""

SHARE_TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class Spectrum:
    singular_values: Floats
    vectors: Floats
    """One row for each singular value."""
    exhausted: bool = True
    """Whether asking for more components would find none."""
    unconverged: tuple[int, ...] = ()
    iterations: int = 0


def count_needed(keep: Keep, ratios: Floats) -> int:
    """How many components `keep` asks for: more than `len(ratios)` if these do not suffice."""
    if isinstance(keep, int):
        return keep
    if keep >= 1:
        return len(ratios) + 1
    return int(np.searchsorted(np.cumsum(ratios), keep - SHARE_TOLERANCE)) + 1


def suffices(goals: tuple[Keep, ...], ratios: Floats) -> bool:
    return all(count_needed(goal, ratios) <= len(ratios) for goal in goals)
