"""Rows that cannot be prepared: an error if they are wanted, and a note if they are excluded."""

from dataclasses import dataclass, field

import numpy as np

from pcagui.core.basics import Floats, Indices, Mask
from pcagui.core.transforms import Log, Normalise
from pcagui.data.dataset import Dataset, number_text
from pcagui.data.row_set import Rows
from pcagui.data.search import as_ranges
from pcagui.study.recipe import Recipe
from pcagui.text.notes import InputError, Note, Remedy
from pcagui.text.old_wording import counted, named, quoted

MOST_OFFERED = 20
"""Past this many rows, the fault is the recipe's, and the option would be too long to read."""


@dataclass(eq=False)
class Screening:
    """Each check takes values with their rows of the dataset, and gives back those that pass."""

    dataset: Dataset
    recipe: Recipe
    excluded: Rows | None
    """None where rows cannot be excluded: in a stream, or a table put through a saved model."""
    left_out: Rows = field(default_factory=Rows)
    notes: list[Note] = field(default_factory=list)

    def finite(self, values: Floats, rows: Indices) -> tuple[Floats, Indices]:
        note = "There are no scores for {}: an excluded row is left out if a cell is infinite."
        values, rows = self._spare(values, rows, np.isinf(values), note)
        infinite = np.isinf(values)
        if not infinite.any():
            return values, rows
        row, column = _first(infinite)
        raise self._refusal(
            f"Column {quoted(self.dataset.feature_names[column])} is infinite on "
            f"{self.dataset.place(int(rows[row]))}. "
            "Correct the cell, or empty it to have it treated as missing.",
            rows[infinite.any(axis=1)],
        )

    def loggable(self, values: Floats, rows: Indices) -> tuple[Floats, Indices]:
        log, names = self.recipe.log, self.dataset.feature_names
        refused = log.refuses(values)
        if not refused.any():
            return values, rows
        note = (
            "There are no scores for {}: an excluded row is left out if the logarithm cannot take "
            "one of its cells."
        )
        values, rows = self._spare(values, rows, refused, note)
        refused = log.refuses(values)
        if not refused.any():
            return values, rows
        row, column = _first(refused)
        columns = [names[index] for index in np.flatnonzero(refused.any(axis=0))]
        message = (
            f"The logarithm cannot take values of {0 if log is Log.LOG10 else -1} or less, as in "
            f"{counted(int(refused.sum()), 'cell')} of {named(columns)}. The first is "
            f"{number_text(float(values[row, column]))} in {quoted(names[column])} "
            f"on {self.dataset.place(int(rows[row]))}."
        )
        remedy = None
        if log is Log.LOG10 and not Log.ONE_PLUS.refuses(values).any():
            message += " log10(1 + x) can take them."
            remedy = Remedy("Use log10(1 + x)", {"log": "log10+1"})
        raise self._refusal(message, rows[refused.any(axis=1)], remedy)

    def normalisable(self, values: Floats, rows: Indices, flat: Mask) -> tuple[Floats, Indices]:
        """`flat` marks the rows that have no size to be divided by."""
        if self.recipe.normalise is Normalise.SNV:
            note = "There are no scores for {}: under SNV, an excluded row is left out if flat."
            error = "SNV needs each row to vary, but all cells are equal on {}."
        else:
            note = (
                "There are no scores for {}: an excluded row is left out if it sums to 0 or less."
            )
            error = "Each row needs a sum above zero to be divided by, unlike {}."
        if len(wanted := rows[flat & ~self._is_excluded(rows)]):
            raise self._refusal(error.format(self.dataset.places(wanted)), wanted)
        return self._spare(values, rows, flat[:, None], note)

    def _is_excluded(self, rows: Indices) -> Mask:
        return (self.excluded or Rows()).among(rows)

    def _spare(
        self, values: Floats, rows: Indices, faulty_cells: Mask, note: str
    ) -> tuple[Floats, Indices]:
        """Without the excluded rows that have a faulty cell. `note` has a place to name them."""
        spared = faulty_cells.any(axis=1) & self._is_excluded(rows)
        if not spared.any():
            return values, rows
        self.left_out |= Rows.of(rows[spared])
        self.notes.append(Note(note.format(self.dataset.places(rows[spared]))))
        return values[~spared], rows[~spared]

    def _refusal(self, message: str, faulty: Indices, remedy: Remedy | None = None) -> InputError:
        if self.excluded is not None and faulty.max() < self.dataset.own_rows:
            if len(faulty) == 1:
                message += " You can exclude that row."
            else:
                message += f" You can exclude the {len(faulty):,} rows that are like this."
            if remedy is None and len(faulty) <= MOST_OFFERED:
                remedy = self._exclusion(Rows.of(faulty))
        return InputError(message, remedy) if remedy else InputError(message)

    def _exclusion(self, faulty: Rows) -> Remedy:
        title = "Exclude it" if len(faulty) == 1 else "Exclude them"
        return Remedy(title, {"exclude_rows": as_ranges(self.dataset, faulty)})


def _first(cells: Mask) -> tuple[int, int]:
    row = int(np.argmax(cells.any(axis=1)))
    return row, int(np.argmax(cells[row]))
