"""The standard normal variate: give each row mean 0 and standard deviation 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import EPSILON, Floats
from pcagui.steps.step import Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class Snv(Step):
    name = "snv"
    needs_whole_rows = True

    @property
    def label(self) -> Message:
        return message("SNV")

    def apply(self, table: Prepared, state: State) -> Output:
        values = table.values
        # Each row is measured in a power of two, which loses no digit, so that no sum overflows.
        unit = np.ldexp(0.5, np.frexp(np.abs(values).max(axis=1, keepdims=True))[1])
        mean = np.mean(values / unit, axis=1, keepdims=True)
        squares = np.sum((values / unit - mean) ** 2, axis=1, keepdims=True)
        deviation = np.sqrt(squares / max(1, values.shape[1] - 1))
        require_rows(table, deviation[:, 0] > 8 * EPSILON)
        mean, deviation = mean * unit, deviation * unit
        return Output((values - mean) / deviation, by_row=np.hstack([mean, deviation]))

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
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

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        yield message("Each observation was standardised to its standard normal variate (SNV).")

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        yield "X = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)"
