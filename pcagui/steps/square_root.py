"""The square root of each cell."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import number_text
from pcagui.data.settings import setting
from pcagui.steps.cell_faults import cells_named, first_cell
from pcagui.steps.logarithm import OFFSET
from pcagui.steps.step import Applied, Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph


@dataclass(frozen=True)
class SquareRoot(Step):
    name, heading = "sqrt", message("Square root")
    meaning = message("Milder than a logarithm, and it takes zeros")
    offset: float = setting(0.0, OFFSET)

    @property
    def title(self) -> str:
        return f"√({number_text(self.offset)} + x)" if self.offset else "√x"

    @property
    def label(self) -> str:
        return self.title

    def apply(self, table: Prepared, state: State) -> Output:
        require_rows(table, ~(np.fmin.reduce(table.values, axis=1) < -self.offset))
        shifted = np.add(table.values, self.offset, out=table.room_for_output())
        return Output(np.sqrt(shifted, out=shifted))

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        """A rebuilt value may be below zero, and the nearest root is then zero."""
        return np.square(np.maximum(values, 0)) - self.offset

    def refusal(self, unsuitable: Prepared) -> InputError:
        refused = unsuitable.values < -self.offset
        problem = message(
            "The square root cannot take values below {bound}, as in {cells}.",
            bound=number_text(0.0 - self.offset),
            cells=cells_named(unsuitable, refused),
        )
        return InputError(paragraph(problem, first_cell(unsuitable, refused)))

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("Values were transformed by {formula}.", formula=self.title)

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"X = np.sqrt(X + {self.offset!r})" if self.offset else "X = np.sqrt(X)"
