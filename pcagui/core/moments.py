"""Means and centred sums of squares, in one pass and without cancellation."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Mask, Progress, block_rows, cached_rows, row_blocks
from pcagui.text.message import message
from pcagui.text.notes import InputError

CONSTANT_ULPS = 4
SAMPLE_ROWS = 64
# Sums of squares between these bounds can be added and divided with no overflow or underflow.
SAFE_SQUARES = (1e-200, 1e200)


@dataclass(frozen=True, eq=False)
class Moments:
    """A table's moments, with each column measured in its own `unit`.

    The mean is held as `shift + remainder`, because one float64 may not have the digits for it.
    """

    rows: int
    unit: Floats
    """Powers of two; all 1 unless squaring the values would leave the range of float64."""
    shift: Floats
    remainder: Floats
    squares: Floats
    cross_products: Floats | None
    constant: Mask


def measure(values: Floats, *, cross: bool, progress: Progress) -> Moments:
    """Measure the columns of `values`, with all their cross-products if `cross`."""
    with np.errstate(all="ignore"):
        moments = _accumulate(values, np.ones(values.shape[1]), cross, progress)
        squares = moments.squares[~moments.constant]
        in_range = np.all((squares > SAFE_SQUARES[0]) & (squares < SAFE_SQUARES[1]))
        if in_range and np.isfinite(moments.squares).all():
            return moments
        require_finite(values)
        largest = np.maximum(values.max(axis=0), -values.min(axis=0))
        return _accumulate(values, np.ldexp(0.5, np.frexp(largest)[1]), cross, progress)


def require_finite(values: Floats) -> None:
    """Refuse NaN and infinity, on which LAPACK can hang."""
    finite = np.isfinite(values)
    if not finite.all():
        row, column = np.unravel_index(np.argmin(finite), values.shape)
        place = f"[{row}, {column}]"
        if np.isnan(values[row, column]):
            raise InputError(
                message(
                    "The value at {place} is NaN (a missing value): PCA needs finite numbers.",
                    place=place,
                )
            )
        raise InputError(
            message("The value at {place} is infinite: PCA needs finite numbers.", place=place)
        )


def _accumulate(values: Floats, unit: Floats, cross: bool, progress: Progress) -> Moments:
    rows, columns = values.shape
    rescale = bool((unit != 1).any())
    shift = _choose_shift(values[:: max(1, rows // SAMPLE_ROWS)], unit)
    size = min(rows, block_rows(columns) if cross else cached_rows(values))
    if not (shift.any() or rescale) and values.flags.forc:
        buffer, size = None, 8 * size
    else:
        buffer = np.empty_like(values[:size])
    ones, sums = np.ones(size), np.zeros(columns)
    products = np.zeros((columns, columns) if cross else columns)
    for part in row_blocks(rows, size, message("Measuring the columns"), progress):
        block = values[part] / unit if rescale else values[part]
        if buffer is not None:
            block = np.subtract(block, shift, out=buffer[: len(block)])
        sums += ones[: len(block)] @ block
        products += block.T @ block if cross else np.einsum("ij,ij->j", block, block)
    remainder = sums / rows
    products -= np.outer(sums, remainder) if cross else sums * remainder
    squares = np.maximum(np.diagonal(products) if cross else products, 0)
    constant = _constant_columns(values, np.sqrt(squares / rows), shift)
    return Moments(rows, unit, shift, remainder, squares, products if cross else None, constant)


def _choose_shift(sample: Floats, unit: Floats) -> Floats:
    """A point near the mean. Zero is near enough if it costs a few bits, and it saves a copy."""
    if (unit != 1).any():
        sample = sample / unit
    mean: Floats = sample.mean(axis=0)
    squares = np.einsum("ij,ij->j", sample, sample) / len(sample)
    near_zero = np.all(mean**2 <= 0.9 * squares)
    # A column that is all one value then sums to exactly nothing.
    return (
        np.zeros_like(mean)
        if near_zero
        else np.where((sample == sample[0]).all(axis=0), sample[0], mean)
    )


def _constant_columns(values: Floats, deviation: Floats, mean: Floats) -> Mask:
    """Only columns with next to no deviation are searched for their exact range."""
    constant = deviation <= 4 * CONSTANT_ULPS * EPSILON * np.abs(mean)
    # Distances from a number of this size cannot vanish when they are squared.
    suspects = np.flatnonzero(
        constant & ((deviation > 0) | (np.abs(mean) < SAFE_SQUARES[0] ** 0.5))
    )
    if len(suspects):
        low, high = np.full(len(suspects), np.inf), np.full(len(suspects), -np.inf)
        size = block_rows(values.shape[1])
        for start in range(0, len(values), size):
            block = values[start : start + size, suspects]
            low, high = np.minimum(low, block.min(axis=0)), np.maximum(high, block.max(axis=0))
        constant[suspects] = is_constant(low, high)
    return constant


def is_constant(low: Floats, high: Floats) -> Mask:
    return high - low <= CONSTANT_ULPS * np.spacing(np.maximum(np.abs(low), np.abs(high)))
