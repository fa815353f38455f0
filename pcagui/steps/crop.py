"""Keep a range of the axis that the columns' names spell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Mask
from pcagui.data.column_axis import numbers_in
from pcagui.data.dataset import number_text
from pcagui.data.settings import Words, setting
from pcagui.steps.column_filters import keeping
from pcagui.steps.step import LARGEST, Applied, Output, Prepared, State, Step
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import named


@dataclass(frozen=True)
class Crop(Step):
    name, heading = "crop", message("Crop")
    meaning = message("Keep a range of wavelengths, by the numbers in the columns' names")
    needed_arguments = 2
    start: float = setting(0.0, Words(message("From"), bounds=(-LARGEST, LARGEST), step=10))
    end: float = setting(0.0, Words(message("To"), bounds=(-LARGEST, LARGEST), step=10))

    @property
    def title(self) -> Message:
        return message("Crop {start:.12g} to {end:.12g}", start=self.start, end=self.end)

    def apply(self, table: Prepared, state: State) -> Output:
        return keeping(table, self._inside(table.names))

    def _inside(self, names: Sequence[str]) -> Mask:
        numbers = numbers_in(names)
        if np.isnan(numbers).all():
            raise InputError(
                message("It needs a number in each name, unlike {names}.", names=named(names))
            )
        inside = (numbers >= min(self.start, self.end)) & (numbers <= max(self.start, self.end))
        if not inside.any():
            raise InputError(
                message(
                    "No column lies in that range. The axis runs from {low} to {high}.",
                    low=number_text(float(np.nanmin(numbers))),
                    high=number_text(float(np.nanmax(numbers))),
                )
            )
        return inside

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "Only the range from {start:.12g} to {end:.12g} was kept.",
            start=self.start,
            end=self.end,
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        places = np.flatnonzero(self._inside(result.dataset.names_at(own.columns)))
        is_one_run = places[-1] - places[0] == len(places) - 1
        chosen = f"{places[0]}:{places[-1] + 1}" if is_one_run else places.tolist()
        yield f"X = X[:, {chosen}]  # from {self.start:g} to {self.end:g}"
