"""Scale each row to the same sum."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import number_text
from pcagui.data.settings import Words, setting
from pcagui.steps.step import LARGEST, Applied, Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError

LEAST_SHARE = 1e-12
"""Of the sizes of a row's cells. A smaller sum is zero but for rounding."""


@dataclass(frozen=True)
class RowSum(Step):
    name, heading = "sum", message("Same sum for each row")
    meaning = message("Shares, percentages or counts per million")
    needs_whole_rows = True
    total: float = setting(1.0, Words(message("Sum"), bounds=(1e-300, LARGEST), step=1))

    @property
    def title(self) -> Message:
        return message("Rows sum to {total:,.12g}", total=self.total)

    @property
    def label(self) -> Message:
        usual = {
            1: message("row shares"),
            100: message("percent of the row"),
            1e6: message("counts per million"),
        }
        return usual.get(self.total) or message("parts per {total:,.12g}", total=self.total)

    def apply(self, table: Prepared, state: State) -> Output:
        sums = table.values.sum(axis=1)
        require_rows(table, sums > LEAST_SHARE * np.abs(table.values).sum(axis=1))
        divisors = sums[:, None] / self.total
        return Output(table.values / divisors, by_row=divisors)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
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

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        total = message("one million") if self.total == 1e6 else number_text(self.total)
        yield message("Each observation was scaled to sum to {total}.", total=total)

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        counts = "X" if self.total == 1 else f"{number_text(self.total)} * X"
        yield f"X = {counts} / X.sum(axis=1, keepdims=True)"
