"""Change the sign of a column in which less is better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.settings import Words, setting
from pcagui.steps.step import Applied, Output, Prepared, State, Step
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import named, quoted


@dataclass(frozen=True)
class Reverse(Step):
    name, heading = "reverse", message("Reverse a column")
    meaning = message("Multiply it by −1, for a measure or a question where less is better")
    needed_arguments = 1
    column: str = setting("", Words(message("Column")))

    @property
    def title(self) -> Message:
        return message("Reverse {column}", column=self.column)

    def apply(self, table: Prepared, state: State) -> Output:
        signs = np.ones((1, len(table.columns)))
        signs[0, self._place(table.names)] = -1
        return Output(table.values * signs, by_column=signs)

    def _place(self, names: Sequence[str]) -> int:
        # A table of new rows may be one of our own exports, which guard a name such as "=x".
        for spelling in self.column, f"'{self.column}":
            if spelling in names:
                return names.index(spelling)
        raise InputError(
            message(
                "{column} is not among the columns that reach it, which are {names}.",
                column=quoted(self.column),
                names=named(names, most=12),
            )
        )

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        return values * by_column

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("The sign of {column} was reversed.", column=quoted(self.column))

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        place = self._place(result.dataset.names_at(own.columns))
        yield f"X = X * np.where(np.arange(X.shape[1]) == {place}, -1, 1)  # {self.column!r}"
