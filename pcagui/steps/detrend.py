"""Take a polynomial baseline from each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.column_axis import numbers_in
from pcagui.data.settings import Words, setting
from pcagui.steps.step import Applied, Output, Prepared, State, Step
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class Detrend(Step):
    name, heading = "detrend", message("Detrend")
    meaning = message("Remove a sloping or curved baseline from each row")
    needs_whole_rows = True
    order: int = setting(
        2, Words(message("Order"), message("Of the polynomial: 1 is a line"), bounds=(0, 10))
    )

    @property
    def title(self) -> Message:
        return message("Detrend, order {order}", order=self.order)

    @property
    def label(self) -> Message:
        return message("detrended")

    def apply(self, table: Prepared, state: State) -> Output:
        if len(table.columns) < self.order + 2:
            raise InputError(
                message(
                    "A polynomial of order {order} would leave nothing of {columns} columns.",
                    order=self.order,
                    columns=len(table.columns),
                )
            )
        axis = _axis(table.names)
        polynomials = np.polynomial.legendre.legvander(
            2 * (axis - axis.min()) / np.ptp(axis) - 1, self.order
        )
        basis = np.linalg.svd(polynomials, full_matrices=False).U.T
        weights = table.values @ basis.T
        baselines = weights @ basis
        return Output(np.subtract(table.values, baselines, out=baselines), weights, basis)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        return values + by_row @ by_column

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "A least-squares polynomial of order {order} was subtracted from each observation.",
            order=self.order,
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        axis = _axis(result.dataset.names_at(own.columns))
        even = np.linspace(axis[0], axis[-1], len(axis))
        if np.allclose(axis, even, rtol=0, atol=1e-12 * np.ptp(axis)):
            yield "axis = np.arange(X.shape[1])"
        else:
            yield f"axis = np.array({axis.tolist()})"
        fit = f"np.polynomial.Polynomial.fit(axis, row, {self.order})"
        yield f"X = np.array([row - {fit}(axis) for row in X])"


def _axis(names: Sequence[str]) -> Floats:
    """The numbers in the names if they run one way, and otherwise the columns' places."""
    numbers = numbers_in(names)
    steps = np.diff(numbers)
    return numbers if np.all(steps > 0) or np.all(steps < 0) else np.arange(float(len(names)))
