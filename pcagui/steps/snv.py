"""The standard normal variate: give each row mean 0 and standard deviation 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import EPSILON, Floats
from pcagui.steps.step import Applied, Output, Prepared, State, Step, in_blocks, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class Snv(Step):
    name, heading = "snv", message("Standard normal variate (SNV)")
    meaning = message("Give each row mean 0 and standard deviation 1, to remove scatter")
    needs_whole_rows = True

    @property
    def title(self) -> Message:
        return self.label

    @property
    def label(self) -> Message:
        return message("SNV")

    def apply(self, table: Prepared, state: State) -> Output:
        moments = in_blocks(table.values, _mean_and_deviation)
        require_rows(table, moments[:, 1] > 0)
        standardised = table.values - moments[:, :1]
        standardised /= moments[:, 1:]
        return Output(standardised, by_row=moments)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        means, deviations = by_row[:, :1], by_row[:, 1:]
        return values * deviations + means

    def refusal(self, unsuitable: Prepared) -> InputError:
        rows = unsuitable.dataset.places(unsuitable.rows)
        return InputError(
            message("SNV needs each row to vary, but all cells are equal on {rows}.", rows=rows)
        )

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: under SNV, an excluded row is left out if flat.",
            rows=rows,
        )

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("Each observation was standardised to its standard normal variate (SNV).")

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield "X = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)"


def _mean_and_deviation(rows: Floats) -> Floats:
    """A deviation that is only rounding is given as zero."""
    # Each row is measured in a power of two, which loses no digit, so that no sum overflows.
    largest = np.maximum(rows.max(axis=1), -rows.min(axis=1))
    unit = np.ldexp(0.5, np.frexp(largest)[1])[:, None]
    scaled = rows / unit
    mean = scaled.mean(axis=1, keepdims=True)
    scaled -= mean
    deviation = np.sqrt(np.einsum("ij,ij->i", scaled, scaled) / max(1, rows.shape[1] - 1))
    deviation[deviation <= 8 * EPSILON] = 0
    return np.asarray(np.column_stack([mean, deviation]) * unit)
