"""Multiplicative scatter correction: give each spectrum the offset and slope of the mean."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import EPSILON, Floats
from pcagui.core.column_summary import ColumnSummary
from pcagui.steps.step import Applied, Output, Prepared, State, Step, in_blocks, require_rows
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError

LEAST_SLOPE = 1e-10
"""A smaller one is zero but for rounding."""


@dataclass(frozen=True)
class Msc(Step):
    name, heading = "msc", message("Scatter correction (MSC)")
    meaning = message("Regress each spectrum on the mean, and remove its offset and slope")
    learnt_by_column = ("mean",)
    needs_whole_rows = True

    @property
    def title(self) -> Message:
        return self.label

    @property
    def label(self) -> Message:
        return message("MSC")

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        mean = ColumnSummary.of(batch.values for batch in batches).means
        if np.ptp(mean) <= 8 * EPSILON * np.abs(mean).max():
            raise InputError(message("The mean row is flat, so no row can be regressed on it."))
        return {"mean": mean}

    def apply(self, table: Prepared, state: State) -> Output:
        level = state["mean"].mean()
        size = np.ptp(state["mean"])
        shape = (state["mean"] - level) / size

        def line(rows: Floats) -> Floats:
            means = rows.mean(axis=1)
            slopes = (rows - means[:, None]) @ shape / (shape @ shape) / size
            return np.column_stack([means - slopes * level, slopes])

        lines = in_blocks(table.values, line)
        require_rows(table, np.abs(lines[:, 1]) > LEAST_SLOPE)
        corrected = table.values - lines[:, :1]
        corrected /= lines[:, 1:]
        return Output(corrected, by_row=lines)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        intercepts, slopes = by_row[:, :1], by_row[:, 1:]
        return values * slopes + intercepts

    def refusal(self, unsuitable: Prepared) -> InputError:
        rows = unsuitable.dataset.places(unsuitable.rows)
        return InputError(message("The slope against the mean row is zero on {rows}.", rows=rows))

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "Multiplicative scatter correction was applied, with the mean observation as the "
            "reference."
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"slopes, intercepts = np.polyfit({result.fitted_code}.mean(axis=0), X.T, 1)"
        yield "X = (X - intercepts[:, None]) / slopes[:, None]"
