"""Leave out the rows that have a missing cell."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Indices
from pcagui.steps.gaps import where_gaps_are
from pcagui.steps.step import Applied, Output, Prepared, State, Step
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note, remedy


@dataclass(frozen=True)
class Drop(Step):
    name, heading = "drop", message("Drop the row")
    closes_gaps = True

    def apply(self, table: Prepared, state: State) -> Output:
        gaps = np.isnan(table.values)
        complete = np.asarray(~gaps.any(axis=1))
        if table.fitted.any() and complete.sum() < 2:
            raise InputError(
                plural(
                    "Dropping the rows with missing cells leaves {count} row, and PCA needs 2. "
                    "The gaps: {where}.",
                    "Dropping the rows with missing cells leaves {count} rows, and PCA needs 2. "
                    "The gaps: {where}.",
                    int(complete.sum()),
                    where=where_gaps_are(table.dataset, gaps, table.rows, table.columns),
                )
            )
        return Output(table.values, kept_rows=complete)

    def notes(self, result: Prepared, own: Applied) -> Iterator[Note]:
        dataset = result.dataset
        rows = _dropped(result)
        text = plural(
            "Dropped {count:,} row with missing cells: {where}.",
            "Dropped {count:,} rows with missing cells: {where}.",
            len(rows),
            where=where_gaps_are(dataset, np.isnan(dataset.values()[rows]), rows, own.columns),
        )
        fill = remedy(message("Fill them instead"), missing="mean")
        yield Note(text, fill, doubt=len(result.rows) < len(rows))

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        if dropped := int(np.sum(_dropped(result) < result.dataset.own_rows)):
            yield plural(
                "A further {count:,} observation was removed for having missing values.",
                "A further {count:,} observations were removed for having missing values.",
                dropped,
            )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        """The script leaves these rows out together with any others, before the first step."""
        return iter(())


def _dropped(result: Prepared) -> Indices:
    others = np.concatenate([result.rows, result.left_out.indices, result.unwanted.indices])
    return np.setdiff1d(np.arange(len(result.dataset)), others)
