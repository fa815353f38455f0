"""Whether columns of numbers go with a label.

Groups and batches are codes from 0, with none missed out. With no batches, all rows are in batch 0.
"""

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.text.message import message

PERMUTATIONS = 999
ROUNDING = 1e-9
NOTHING_LEFT = 1e-20
"""Of a sum of squares. What is left below it is rounding."""


def group_sums(values: Floats, groups: Indices, count: int) -> Floats:
    from scipy.sparse import csc_array

    rows = len(groups)
    members = csc_array((np.ones(rows), groups, np.arange(rows + 1)), shape=(count, rows))
    return np.asarray(members @ values)


def group_means(values: Floats, groups: Indices) -> Floats:
    sizes = np.bincount(groups)
    return group_sums(values, groups, len(sizes)) / sizes[:, None]


def correlations(values: Floats, numbers: Floats) -> Floats:
    """Of the numbers with each column; NaN for one that is constant."""
    centred, along = values - values.mean(axis=0), _standard(numbers)
    squares = _squares(centred)
    lengths = np.sqrt(np.where(squares > NOTHING_LEFT * _squares(values), squares, np.nan))
    return np.asarray(np.clip(along @ centred / lengths, -1, 1))


def regression_test(values: Floats, numbers: Floats, batches: Indices) -> tuple[Floats, Floats]:
    """Each column's R² on the numbers, and the p of the slope once each batch has its own mean."""
    within, along = _within(values, batches), _within(_standard(numbers)[:, None], batches)[:, 0]
    length = float(along @ along)
    freedom = int(length > NOTHING_LEFT)
    explained = (along @ within) ** 2 / (length if freedom else 1)
    return correlations(values, numbers) ** 2, _f_test(values, within, explained, freedom, batches)


def anova(values: Floats, groups: Indices, batches: Indices) -> tuple[Floats, Floats]:
    """Each column's one-way R², and the p of the groups once each batch has its own mean."""
    sizes, centred = np.bincount(groups), values - values.mean(axis=0)
    between, total = sizes @ group_means(centred, groups) ** 2, _squares(centred)
    r2 = np.minimum(between / np.where(total > NOTHING_LEFT * _squares(values), total, np.nan), 1)
    if not batches.any():
        return r2, _f_test(values, centred, between, len(sizes) - 1, batches)
    within, shared = _within(values, batches), _cross_table(groups, batches)
    # The cross-products of the groups' indicators, less what the batches account for.
    spreads, axes = np.linalg.eigh(np.diag(sizes) - (shared / shared.sum(axis=0)) @ shared.T)
    free = spreads > ROUNDING * sizes.max()
    sums = axes[:, free].T @ group_sums(within, groups, len(sizes))
    return r2, _f_test(values, within, (1 / spreads[free]) @ sums**2, int(free.sum()), batches)


def _f_test(
    values: Floats, within: Floats, explained: Floats, freedom: int, batches: Indices
) -> Floats:
    from scipy.special import betainc

    left, total = len(within) - int(batches.max()) - 1 - freedom, _squares(within)
    if freedom < 1 or left < 1:
        return np.full(len(total), np.nan)
    total = np.where(total > NOTHING_LEFT * _squares(values), total, np.nan)
    return np.asarray(betainc(left / 2, freedom / 2, np.clip(1 - explained / total, 0, 1)))


def permanova(
    table: Floats, groups: Indices, batches: Indices, seed: int, progress: Progress = silent
) -> tuple[float, float, float]:
    """Pseudo-F, R² and p, for Euclidean distances. Rows change groups only within their batches.

    The squared distances within a group add up to its size times its scatter about its mean, so
    the groups' sums are all that is needed.
    """
    order = np.argsort(batches, kind="stable")
    table, groups, batches = np.ascontiguousarray(table[order]), groups[order], batches[order]
    table -= table[0].copy()
    table -= table.mean(axis=0)
    if not (size := max(table.max(), -table.min())):
        return np.nan, np.nan, np.nan
    table /= size
    rows, sizes = len(table), np.bincount(groups)
    if table.shape[1] > rows:  # The same distances, in fewer columns.
        spreads, axes = np.linalg.eigh(table @ table.T)
        table = np.ascontiguousarray(axes * np.sqrt(spreads.clip(0)))
    total = float(np.vdot(table, table))

    def share(codes: Indices) -> float:
        return float(np.sum(group_sums(table, codes, len(sizes)) ** 2 / sizes[:, None])) / total

    r2 = min(share(groups), 1.0)
    f = r2 / (1 - r2) * (rows - len(sizes)) / (len(sizes) - 1) if r2 < 1 - 1e-13 else np.inf
    is_same_batch = np.diff(batches) == 0
    if not np.diff(groups)[is_same_batch].any():
        return f, r2, np.nan
    rng, shuffled, as_large = np.random.default_rng(seed), groups.copy(), 1
    parts = [
        part for part in np.split(shuffled, np.flatnonzero(~is_same_batch) + 1) if np.ptp(part)
    ]
    for done in range(PERMUTATIONS):
        progress(message("Permuting the rows"), done / PERMUTATIONS)
        for part in parts:
            rng.shuffle(part)
        as_large += share(shuffled) >= r2 * (1 - ROUNDING)
    return f, r2, as_large / (PERMUTATIONS + 1)


def v_tests(values: Floats, groups: Indices, batches: Indices) -> Floats:
    """How many standard errors each group's mean lies from that of rows drawn at random.

    They are drawn without replacement, and as many from each batch as the group has there.
    """
    within, shared = _within(values, batches), _cross_table(groups, batches)
    sizes = shared.sum(axis=0)
    draws = shared * (sizes - shared) / np.maximum(sizes - 1, 1)
    variances = draws @ group_means(within**2, batches)
    sums = group_sums(within, groups, len(shared))
    varies = variances > NOTHING_LEFT * _squares(values)
    return np.asarray(sums / np.sqrt(np.where(varies, variances, np.nan)))


def _cross_table(groups: Indices, batches: Indices) -> Floats:
    shape = int(groups.max()) + 1, int(batches.max()) + 1
    counts = np.bincount(groups * shape[1] + batches, minlength=shape[0] * shape[1])
    return counts.reshape(shape).astype(np.float64)


def _within(values: Floats, batches: Indices) -> Floats:
    return values - group_means(values, batches)[batches]


def _standard(numbers: Floats) -> Floats:
    """Centred, and of length 1."""
    centred = (numbers - numbers[0]) / np.ptp(numbers)
    centred -= centred.mean()
    return np.asarray(centred / np.linalg.norm(centred))


def _squares(values: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->j", values, values))
