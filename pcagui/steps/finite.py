"""The check that comes before any step: no cell is infinite."""

from dataclasses import dataclass

import numpy as np

from pcagui.steps.step import Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted


@dataclass(frozen=True)
class RequireFinite(Step):
    name = "finite"

    def apply(self, table: Prepared, state: State) -> Output:
        require_rows(table, ~np.isinf(table.values).any(axis=1))
        return Output(table.values)

    def refusal(self, unsuitable: Prepared) -> InputError:
        dataset, column = unsuitable.dataset, int(np.argmax(np.isinf(unsuitable.values[0])))
        return InputError(
            message(
                "Column {column} is infinite on {row}. Correct the cell, or empty it to have it "
                "treated as missing.",
                column=quoted(unsuitable.names[column]),
                row=dataset.place(int(unsuitable.rows[0])),
            )
        )

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if a cell is infinite.",
            rows=rows,
        )
