"""Probabilistic quotient normalisation: divide each row by its dilution."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.steps.step import Applied, Output, Prepared, State, Step, in_blocks, require_rows
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class Pqn(Step):
    name, heading = "pqn", message("Probabilistic quotients (PQN)")
    meaning = message("Even out dilutions, by each row's median ratio to the median row")
    learnt_by_column = ("median",)
    needs_whole_rows = True

    @property
    def title(self) -> Message:
        return self.label

    @property
    def label(self) -> Message:
        return message("PQN")

    @property
    def streams(self) -> bool:
        return False

    def learn(self, fitted: Prepared, seed: int, progress: Progress) -> State:
        median = in_blocks(fitted.values.T, lambda columns: np.median(columns, axis=1))
        if not median.any():
            raise InputError(message("The median of every column is zero."))
        return {"median": median}

    def apply(self, table: Prepared, state: State) -> Output:
        used = state["median"] != 0

        def dilutions(rows: Floats) -> Floats:
            ratios = rows[:, used] / state["median"][used]
            return np.asarray(np.median(ratios, axis=1, keepdims=True))

        divisors = in_blocks(table.values, dilutions)
        require_rows(table, divisors[:, 0] > 0)
        return Output(table.values / divisors, by_row=divisors)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        return values * by_row

    def refusal(self, unsuitable: Prepared) -> InputError:
        rows = unsuitable.dataset.places(unsuitable.rows)
        return InputError(
            message("Most of the ratios to the median row are zero or less on {rows}.", rows=rows)
        )

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "Each observation was divided by the median of its ratios to the median observation "
            "(probabilistic quotient normalisation)."
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"median = np.median({result.fitted_code}, axis=0)"
        yield "X = X / np.median(X[:, median != 0] / median[median != 0], axis=1, keepdims=True)"
