"""What a step is, and the table that passes from one step to the next."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, astuple, dataclass, replace
from functools import cached_property, reduce
from typing import ClassVar, Self

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Indices, Mask, Progress
from pcagui.data.column_axis import ColumnAxis, axis_of
from pcagui.data.dataset import Dataset, number_text
from pcagui.data.row_set import Rows
from pcagui.data.settings import settings_of
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import quoted, with_comma

State = Mapping[str, Floats]
"""What a step has learnt, as named arrays. A project stores it as it is."""
BLOCK_CELLS = 2**19
ROUNDING = 64 * EPSILON
LARGEST = 1e300
"""The bound of an argument that could be any number."""


@dataclass(frozen=True, eq=False)
class Prepared:
    """A dataset's analysed cells, after some or all of the steps."""

    dataset: Dataset
    values: Floats
    rows: Indices
    columns: Indices
    """The dataset's row for each row of `values`, and its column for each column."""
    fitted: Mask
    """Which rows the steps learn from, and the model is fitted to."""
    excluded: Rows
    _: KW_ONLY
    has_gaps: bool = False
    is_spare: bool = False
    """Whether only the next step will see `values`, and so may overwrite them."""
    unwanted: Rows = Rows()
    """Rows whose labels are not those asked for, and so are not among `rows`."""
    left_out: Rows = Rows()
    """Excluded rows that a step could not take, which are not among them either."""
    set_aside: Rows = Rows()
    """Rows that the steps learnt from, but that a robust model is not fitted to."""
    applied: tuple["Applied", ...] = ()
    """The steps that were needed, in order."""
    notes: tuple[Note, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        """Of the columns that the steps have kept."""
        return self.dataset.names_at(self.columns)

    @cached_property
    def axis(self) -> ColumnAxis | None:
        return axis_of(self.names)

    @property
    def are_all_fitted(self) -> bool:
        """Whether the user excluded no row, and added none."""
        return not (self.excluded or self.dataset.new_rows)

    @property
    def fitted_code(self) -> str:
        """What a script calls the fitted rows."""
        return "X" if self.are_all_fitted else "X[fitted]"

    def room_for_output(self) -> Floats:
        """To be written to only once nothing more can be refused."""
        return self.values if self.is_spare else np.empty_like(self.values)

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
        """Values that stand for the rows at these positions, taken back to `restored_units`."""
        for each in reversed(self.applied[self._lasting_steps :]):
            values = each.step.undo(values, each.by_row[positions], each.by_column)
        return values

    @property
    def restored_units(self) -> Text | None:
        """None if they are the original units."""
        return units_after(each.step for each in self.applied[: self._lasting_steps])

    @property
    def _lasting_steps(self) -> int:
        """How many there are, up to the last that cannot be undone."""
        numbered = enumerate(self.applied, 1)
        return max((count for count, each in numbered if not each.step.can_be_undone), default=0)


@dataclass(frozen=True, eq=False)
class Output:
    """What a step makes of a table."""

    values: Floats
    by_row: Floats | None = None
    """What `undo` needs to know of each row, such as its sum, in a row for each."""
    by_column: Floats | None = None
    """The same, in a column for each column."""
    kept_rows: Mask | None = None
    """The rows that stay, if not all. `values` has them all."""
    kept_columns: Mask | None = None
    """The columns that stay, if not all. `values` has only these."""


@dataclass(frozen=True, eq=False)
class Applied:
    step: "Step"
    state: State
    columns: Indices
    """Those of the dataset that reached the step."""
    by_row: Floats
    by_column: Floats
    """Both are for the rows and columns that the later steps have kept."""


class UnsuitableRowsError(Exception):
    """Raised by a step. The Pipeline leaves the rows out if they are excluded, or else refuses."""

    def __init__(self, rows: Indices) -> None:
        super().__init__()
        self.rows = rows


def require_rows(table: Prepared, suitable: Mask | np.bool_) -> None:
    if not suitable.all():
        raise UnsuitableRowsError(table.rows[~suitable])


def in_blocks(values: Floats, measure: Callable[[Floats], Floats]) -> Floats:
    """A measure of each row, taken a few rows at a time, so that no copy of the table is made."""
    size = max(8, BLOCK_CELLS // values.shape[1])
    starts = range(0, max(1, len(values)), size)
    return np.concatenate([measure(values[start : start + size]) for start in starts])


def without_rounding(values: Floats, sizes: Floats) -> Floats:
    """Zero for what is left when numbers of these sizes cancel, which scaling would blow up."""
    values[np.abs(values) <= ROUNDING * sizes] = 0
    return values


def units_after(steps: Iterable["Step"]) -> Text | None:
    """What the values have become, in a few words; None if they keep their units."""
    labels = [step.label for step in steps if step.label]
    return reduce(with_comma, labels) if labels else None


@dataclass(frozen=True)
class Step:
    """A subclass's fields are its arguments, declared as settings.

    It needs the three names below, and `apply`, `describe` and `script`.
    """

    name: ClassVar[str]
    """As it is typed and stored."""
    heading: ClassVar[Text]
    """In the menu of steps."""
    meaning: ClassVar[Message]
    needed_arguments: ClassVar[int] = 0
    learnt_by_column: ClassVar[tuple[str, ...]] = ()
    """The names in its state, if each has one number for each column."""
    needs_whole_rows: ClassVar[bool] = False
    """If so, gaps are filled before it. Otherwise they pass through."""
    closes_gaps: ClassVar[bool] = False
    counts_gaps: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for name, setting in settings_of(type(self)).items():
            setting.check(getattr(self, name))

    def __str__(self) -> str:
        """As it is typed and stored: "sum:1000000"."""
        given = (each for each in astuple(self) if each is not None)
        arguments = ",".join(number_text(x) if isinstance(x, float) else str(x) for x in given)
        return f"{self.name}:{arguments}" if arguments else self.name

    @property
    def title(self) -> Text:
        """In the list of steps, with its arguments."""
        return self.heading

    @property
    def label(self) -> Text | None:
        """For an axis title; None if the values keep their units."""
        return None

    @property
    def learns(self) -> bool:
        return bool(self.learnt_by_column)

    @property
    def relearnt_in_folds(self) -> bool:
        return self.learns

    @property
    def streams(self) -> bool:
        """One that cannot has `learn` in place of `learn_in_batches`."""
        return True

    @property
    def is_random(self) -> bool:
        """Whether what it learns depends on the seed."""
        return False

    @property
    def can_be_undone(self) -> bool:
        return True

    def learn(self, fitted: Prepared, seed: int, progress: Progress) -> State:
        return self.learn_in_batches([fitted])

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        raise NotImplementedError

    def is_sound(self, state: State, columns: int) -> bool:
        """Whether a state, which may have been read from a file, can be used."""
        shapes = {name: array.shape for name, array in state.items()}
        return shapes == self.shapes(state, columns) and all(
            np.isfinite(array).all() for array in state.values()
        )

    def shapes(self, state: State, columns: int) -> dict[str, tuple[int, ...]]:
        """Those that its state should have."""
        return dict.fromkeys(self.learnt_by_column, (columns,))

    def apply(self, table: Prepared, state: State) -> Output:
        raise NotImplementedError

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        """A step that keeps the units has nothing to undo."""
        return values

    def refusal(self, unsuitable: Prepared) -> InputError:
        """Why it raised UnsuitableRowsError for these rows."""
        raise NotImplementedError

    def left_out_text(self, rows: Text) -> Message:
        return message(
            "There are no scores for {rows}: an excluded row is left out if the step {step} cannot "
            "take it.",
            rows=rows,
            step=quoted(str(self.title)),
        )

    def notes(self, result: Prepared, own: Applied) -> Iterator[Note]:
        """`result` is the table after the last step, here and below."""
        return iter(())

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        """Sentences for the methods paragraph."""
        raise NotImplementedError

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        """Python that does the same to `X`. Unless all rows are fitted, `fitted` marks them."""
        raise NotImplementedError
