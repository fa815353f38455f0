"""Centred log-ratios, for parts of a whole."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.steps.cell_faults import cells_named, first_cell
from pcagui.steps.step import Applied, Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph


@dataclass(frozen=True)
class Clr(Step):
    name, heading = "clr", message("Centred log-ratios")
    meaning = message("For parts of a whole: each logarithm, less the mean of those in its row")
    needs_whole_rows = True

    @property
    def label(self) -> Message:
        return message("centred log-ratios")

    def apply(self, table: Prepared, state: State) -> Output:
        require_rows(table, table.values.min(axis=1) > 0)
        logarithms = np.log(table.values)
        means = logarithms.mean(axis=1, keepdims=True)
        logarithms -= means
        return Output(logarithms, by_row=means)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(values + by_row)

    def refusal(self, unsuitable: Prepared) -> InputError:
        refused = unsuitable.values <= 0
        problem = message(
            "Log-ratios cannot take values of 0 or less, as in {cells}.",
            cells=cells_named(unsuitable, refused),
        )
        advice = message("If a zero means too little to measure, read it as missing, and fill it.")
        return InputError(paragraph(problem, first_cell(unsuitable, refused), advice))

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("Each observation was transformed to its centred log-ratios.")

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield "X = np.log(X) - np.log(X).mean(axis=1, keepdims=True)"
