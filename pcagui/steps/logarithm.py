"""The logarithm of each cell."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import number_text
from pcagui.steps.step import Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import named, paragraph, quoted

LN_10 = float(np.log(10))


@dataclass(frozen=True)
class Log10(Step):
    name = "log10"
    offset: float = 0.0

    @property
    def label(self) -> str:
        return self.formula if self.offset else "log10"

    @property
    def formula(self) -> str:
        return f"log10({number_text(self.offset)} + x)" if self.offset else "log10(x)"

    def apply(self, table: Prepared, state: State) -> Output:
        require_rows(table, ~(table.values <= -self.offset).any(axis=1))
        if self.offset == 1:  # This keeps the digits of a value near zero.
            return Output(np.log1p(table.values) / LN_10)
        return Output(np.log10(table.values + self.offset if self.offset else table.values))

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.expm1(values * LN_10) if self.offset == 1 else 10**values - self.offset

    def refusal(self, unsuitable: Prepared) -> InputError:
        dataset, values = unsuitable.dataset, unsuitable.values
        refused, names = values <= -self.offset, dataset.feature_names
        column = int(np.argmax(refused[0]))
        text = plural(
            "The logarithm cannot take values of {bound} or less, as in {count:,} cell of "
            "{columns}. The first is {value} in {column} on {row}.",
            "The logarithm cannot take values of {bound} or less, as in {count:,} cells of "
            "{columns}. The first is {value} in {column} on {row}.",
            int(refused.sum()),
            bound=number_text(0.0 - self.offset),
            columns=named([names[index] for index in np.flatnonzero(refused.any(axis=0))]),
            value=number_text(float(values[0, column])),
            column=quoted(names[column]),
            row=dataset.place(int(unsuitable.rows[0])),
        )
        if self.offset or np.any(values <= -1):
            return InputError(text)
        return InputError(
            paragraph(text, message("log10(1 + x) can take them.")),
            remedy(message("Use log10(1 + x)"), log="log10+1"),
        )

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if the logarithm cannot "
            "take one of its cells.",
            rows=rows,
        )

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        yield message("Values were transformed by {formula}.", formula=self.formula)

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        if self.offset == 1:
            yield "X = np.log1p(X) / np.log(10)"
        else:
            yield f"X = np.log10(X + {self.offset!r})" if self.offset else "X = np.log10(X)"

    @property
    def script_to_undo(self) -> str:
        if self.offset == 1:
            return "X = np.expm1(X * np.log(10))"
        return f"X = 10**X - {self.offset!r}" if self.offset else "X = 10**X"
