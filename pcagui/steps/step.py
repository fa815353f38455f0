"""What a step is, and the table that passes from one step to the next."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, astuple, dataclass, replace
from typing import ClassVar, Self

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask, Progress
from pcagui.data.dataset import Dataset, number_text
from pcagui.data.row_set import Rows
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Note

State = Mapping[str, Floats]
"""What a step has learnt, as named arrays. A project stores it as it is."""


@dataclass(frozen=True, eq=False)
class Prepared:
    """A dataset's analysed cells, after some or all of the steps."""

    dataset: Dataset
    values: Floats
    rows: Indices
    """The dataset's row for each row of `values`."""
    fitted: Mask
    """Which of them the steps learn from, and the model is fitted to."""
    excluded: Rows
    _: KW_ONLY
    has_gaps: bool = False
    left_out: Rows = Rows()
    """Excluded rows that a step could not take, and so are not among `rows`."""
    applied: tuple["Applied", ...] = ()
    """The steps that were needed, in order."""
    notes: tuple[Note, ...] = ()

    @property
    def are_all_fitted(self) -> bool:
        """Whether the user excluded no row, and added none."""
        return not (self.excluded or self.dataset.new_rows)

    def only(self, chosen: Mask) -> Self:
        if chosen.all():
            return self
        return replace(
            self,
            values=self.values[chosen],
            rows=self.rows[chosen],
            fitted=self.fitted[chosen],
            applied=tuple(replace(each, by_row=each.by_row[chosen]) for each in self.applied),
        )

    def restored(self, values: Floats, positions: slice | Indices) -> Floats:
        """Values that stand for the rows at these positions, taken back to the original units."""
        for each in reversed(self.applied):
            values = each.step.undo(values, each.state, each.by_row[positions])
        return values


@dataclass(frozen=True, eq=False)
class Output:
    """What a step makes of a table."""

    values: Floats
    by_row: Floats | None = None
    """What `undo` needs to know of each row, such as its sum."""
    kept: Mask | None = None
    """The rows that stay, if not all."""


@dataclass(frozen=True, eq=False)
class Applied:
    step: "Step"
    state: State
    by_row: Floats


class UnsuitableRowsError(Exception):
    """Raised by a step. The Pipeline leaves the rows out if they are excluded, or else refuses."""

    def __init__(self, rows: Indices) -> None:
        super().__init__()
        self.rows = rows


def require_rows(table: Prepared, suitable: Mask | np.bool_) -> None:
    if not suitable.all():
        raise UnsuitableRowsError(table.rows[~suitable])


@dataclass(frozen=True)
class Step:
    """A subclass's fields are its arguments. It needs `name`, `apply`, `describe` and `script`.

    Without `undo`, there is no reconstruction in the original units.
    """

    name: ClassVar[str]
    learns: ClassVar[bool] = False
    relearnt_in_folds: ClassVar[bool] = True
    needs_whole_rows: ClassVar[bool] = False
    """If so, gaps are filled before it. Otherwise they pass through."""
    closes_gaps: ClassVar[bool] = False

    def __str__(self) -> str:
        """As it is typed and stored: "sum:1000000"."""
        given = (each for each in astuple(self) if each is not None)
        arguments = ",".join(number_text(x) if isinstance(x, float) else str(x) for x in given)
        return f"{self.name}:{arguments}" if arguments else self.name

    @property
    def streams(self) -> bool:
        """One that learns can, if it also has `learn_in_batches`."""
        return not self.learns

    @property
    def is_random(self) -> bool:
        """Whether what it learns depends on the seed."""
        return False

    @property
    def label(self) -> Text | None:
        """For an axis title; None if the values keep their units."""
        return None

    def learn(self, fitted: Prepared, seed: int, progress: Progress) -> State:
        return {}

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        raise NotImplementedError

    def is_sound(self, state: State, columns: int) -> bool:
        """Whether a state that was read from a file can be used."""
        return all(np.isfinite(each).all() for each in state.values())

    def apply(self, table: Prepared, state: State) -> Output:
        raise NotImplementedError

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
        raise InputError(
            message(
                "The step {step} cannot be undone, so the original units are lost.", step=str(self)
            )
        )

    def refusal(self, unsuitable: Prepared) -> InputError:
        where = unsuitable.dataset.places(unsuitable.rows)
        return InputError(
            message("The step {step} cannot take {rows}.", step=str(self), rows=where)
        )

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if the step {step} cannot "
            "take it.",
            rows=rows,
            step=str(self),
        )

    def notes(self, result: Prepared, state: State) -> Iterator[Note]:
        """`result` is the table after the last step, here and below."""
        return iter(())

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        """Sentences for the methods paragraph."""
        raise NotImplementedError

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        """Python that does the same to `X`. Unless all rows are fitted, `fitted` marks them."""
        raise NotImplementedError
