"""Scale each row to the same sum."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import number_text
from pcagui.steps.step import Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError

LEAST_SHARE = 1e-12
"""Of the sizes of a row's cells. A smaller sum is zero but for rounding."""


@dataclass(frozen=True)
class RowSum(Step):
    name = "sum"
    needs_whole_rows = True
    total: float = 1.0

    @property
    def label(self) -> Message:
        return message("row shares")

    def apply(self, table: Prepared, state: State) -> Output:
        sums = table.values.sum(axis=1)
        require_rows(table, sums > LEAST_SHARE * np.abs(table.values).sum(axis=1))
        divisors = sums[:, None] / self.total
        return Output(table.values / divisors, by_row=divisors)

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
        return values * by_row

    def refusal(self, unsuitable: Prepared) -> InputError:
        rows = unsuitable.dataset.places(unsuitable.rows)
        return InputError(
            message("Each row needs a sum above zero to be divided by, unlike {rows}.", rows=rows)
        )

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if it sums to 0 or less.",
            rows=rows,
        )

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        total = message("one million") if self.total == 1e6 else number_text(self.total)
        yield message("Each observation was scaled to sum to {total}.", total=total)

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        counts = "X" if self.total == 1 else f"{number_text(self.total)} * X"
        yield f"X = {counts} / X.sum(axis=1, keepdims=True)"
