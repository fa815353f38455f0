"""Leave out the rows that have a missing cell."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats
from pcagui.steps.gaps import where_gaps_are
from pcagui.steps.step import Output, Prepared, State, Step
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note, remedy


@dataclass(frozen=True)
class Drop(Step):
    name = "drop"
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
                    where=where_gaps_are(table.dataset, gaps, table.rows),
                )
            )
        return Output(table.values, kept=complete)

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
        return values

    def notes(self, result: Prepared, state: State) -> Iterator[Note]:
        dataset = result.dataset
        rows = np.setdiff1d(
            np.arange(len(dataset)), np.append(result.rows, result.left_out.indices)
        )
        text = plural(
            "Dropped {count:,} row with missing cells: {where}.",
            "Dropped {count:,} rows with missing cells: {where}.",
            len(rows),
            where=where_gaps_are(dataset, np.isnan(dataset.values()[rows]), rows),
        )
        fill = remedy(message("Fill them instead"), missing="mean")
        yield Note(text, fill, doubt=len(result.rows) < len(rows))

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        own = result.dataset.own_rows
        if dropped := own - int(np.sum(result.rows < own)) - len(result.left_out):
            yield plural(
                "A further {count:,} observation was removed for having missing values.",
                "A further {count:,} observations were removed for having missing values.",
                dropped,
            )

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        yield "whole = ~np.isnan(X).any(axis=1)"
        yield "X = X[whole]" if result.are_all_fitted else "X, fitted = X[whole], fitted[whole]"
