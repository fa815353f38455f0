"""The logarithm of each cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from pcagui.core.basics import Floats
from pcagui.data.dataset import number_text
from pcagui.data.settings import Words, setting
from pcagui.steps.cell_faults import cells_named, first_cell
from pcagui.steps.step import LARGEST, Applied, Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Remedy, remedy
from pcagui.text.wording import paragraph

OFFSET = Words(
    message("Add first"),
    message("Added to each cell beforehand. For counts with zeros, add 1"),
    bounds=(-LARGEST, LARGEST),
    step=1,
)


@dataclass(frozen=True)
class Logarithm(Step):
    meaning = message("For values that span orders of magnitude")
    base: ClassVar[float]
    function: ClassVar[str]
    """Its name in numpy."""
    offset: float = setting(0.0, OFFSET)

    @property
    def title(self) -> str:
        argument = f"{number_text(self.offset)} + x" if self.offset else "x"
        return f"{self.name}({argument})"

    @property
    def label(self) -> str:
        return self.title if self.offset else self.name

    def apply(self, table: Prepared, state: State) -> Output:
        require_rows(table, ~(np.fmin.reduce(table.values, axis=1) <= -self.offset))
        if self.offset == 1:  # This keeps the digits of a value near zero.
            logarithms = np.log1p(table.values, out=table.room_for_output())
            logarithms /= np.log(self.base)
            return Output(logarithms)
        shifted = np.add(table.values, self.offset, out=table.room_for_output())
        return Output(getattr(np, self.function)(shifted, out=shifted))

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        with np.errstate(over="ignore"):
            if self.offset == 1:
                return np.asarray(np.expm1(values * np.log(self.base)))
            return self.base**values - self.offset

    def refusal(self, unsuitable: Prepared) -> InputError:
        refused = unsuitable.values <= -self.offset
        problem = message(
            "The logarithm cannot take values of {bound} or less, as in {cells}.",
            bound=number_text(0.0 - self.offset),
            cells=cells_named(unsuitable, refused),
        )
        text = paragraph(problem, first_cell(unsuitable, refused))
        if self.offset or np.any(unsuitable.values <= -1):
            return InputError(text)
        better = replace(self, offset=1.0)
        hint = message("{formula} can take them.", formula=better.title)
        title = message("Use {formula}", formula=better.title)
        return InputError(paragraph(text, hint), better.as_remedy(title))

    def as_remedy(self, title: Message) -> Remedy:
        return remedy(title, step=(str(self),))

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if the logarithm cannot "
            "take one of its cells.",
            rows=rows,
        )

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("Values were transformed by {formula}.", formula=self.title)

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        if self.offset == 1:
            yield "X = np.log1p(X)" + ("" if self.base == np.e else f" / np.log({self.base:g})")
        else:
            yield f"X = np.{self.function}(X{f' + {self.offset!r}' if self.offset else ''})"


@dataclass(frozen=True)
class Log2(Logarithm):
    name, heading, base, function = "log2", "log2", 2, "log2"


@dataclass(frozen=True)
class Ln(Logarithm):
    name, heading, base, function = "ln", "ln", np.e, "log"


@dataclass(frozen=True)
class Log10(Logarithm):
    name, heading, base, function = "log10", "log10", 10, "log10"

    @property
    def script_to_undo(self) -> str:
        if self.offset == 1:
            return "X = np.expm1(X * np.log(10))"
        return f"X = 10**X - {self.offset!r}" if self.offset else "X = 10**X"


@dataclass(frozen=True)
class LogOption(Log10):
    """The logarithm of `--log`, whose remedy is another value of that option."""

    def as_remedy(self, title: Message) -> Remedy:
        return remedy(title, log="log10+1")
