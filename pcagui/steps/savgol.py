"""Savitzky and Golay's smoothing and derivatives."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.data.settings import Words, setting
from pcagui.steps.step import BLOCK_CELLS, Applied, Output, Prepared, State, Step, without_rounding
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import quoted

HIGHEST_ORDER = 10
WIDEST_WINDOW = 1001


@dataclass(frozen=True)
class Savgol(Step):
    name, heading = "savgol", message("Smooth, or take a derivative")
    meaning = message("Savitzky–Golay: fit a polynomial in a window that slides along each row")
    needed_arguments = 3
    needs_whole_rows = True
    window: int = setting(
        11,
        Words(
            message("Window"),
            message("An odd number of columns. More gives a smoother curve"),
            bounds=(3, WIDEST_WINDOW),
            step=2,
        ),
    )
    order: int = setting(
        2, Words(message("Order"), message("Of the polynomial"), bounds=(0, HIGHEST_ORDER))
    )
    derivative: int = setting(
        1, Words(message("Derivative"), message("0 only smooths"), bounds=(0, HIGHEST_ORDER))
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.window % 2 == 0:
            raise InputError(message("The window must be odd, not {window}.", window=self.window))
        if not self.derivative <= self.order < self.window:
            raise InputError(
                message("The order must be less than the window, and at least the derivative.")
            )

    @property
    def title(self) -> Message:
        if self.derivative == 0:
            return message("Smooth over {window}", window=self.window)
        return message("Derivative {nth}, over {window}", nth=self.derivative, window=self.window)

    @property
    def label(self) -> Message:
        usual = message("smoothed"), message("first derivative"), message("second derivative")
        if self.derivative < len(usual):
            return usual[self.derivative]
        return message("derivative {nth}", nth=self.derivative)

    @property
    def can_be_undone(self) -> bool:
        """Smoothing keeps the units, so there is nothing to undo."""
        return self.derivative == 0

    def apply(self, table: Prepared, state: State) -> Output:
        from scipy.signal import savgol_filter

        if self.window > len(table.columns):
            raise InputError(
                message(
                    "The window of {window} is wider than the {columns:,} columns.",
                    window=self.window,
                    columns=len(table.columns),
                )
            )
        filtered, size = table.room_for_output(), max(1, BLOCK_CELLS // len(table.columns))
        for start in range(0, len(filtered), size):
            rows = table.values[start : start + size]
            curves = savgol_filter(rows, self.window, self.order, self.derivative)
            sizes = np.abs(rows).max(axis=1, keepdims=True)
            filtered[start : start + size] = without_rounding(curves, sizes)
        return Output(filtered)

    def notes(self, result: Prepared, own: Applied) -> Iterator[Note]:
        if len(gaps := np.flatnonzero(np.diff(own.columns) > 1)):
            before, after = result.dataset.names_at(own.columns[gaps[0] : gaps[0] + 2])
            text = message(
                "The Savitzky–Golay filter takes {before} and {after} for neighbours, though "
                "columns between them are left out. Beside such a gap, its curves are false.",
                before=quoted(before),
                after=quoted(after),
            )
            yield Note(text, doubt=True)

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "A Savitzky–Golay filter was applied (window of {window} points, polynomial of order "
            "{order}, derivative {derivative}).",
            window=self.window,
            order=self.order,
            derivative=self.derivative,
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield "from scipy.signal import savgol_filter"
        yield f"X = savgol_filter(X, {self.window}, {self.order}, deriv={self.derivative})"
