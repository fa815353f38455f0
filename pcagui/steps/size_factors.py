"""Divide each row of counts by its size factor: Anders and Huber's median of ratios."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Mask
from pcagui.steps.cell_faults import cells_named, first_cell
from pcagui.steps.step import Applied, Output, Prepared, State, Step, in_blocks, require_rows
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import paragraph

FEWEST_TRUSTED = 20


@dataclass(frozen=True)
class SizeFactors(Step):
    name, heading = "size-factors", message("Size factors")
    meaning = message("Even out the depths of sequencing, as DESeq2 does")
    learnt_by_column = "used", "mean_log"
    needs_whole_rows = True

    @property
    def label(self) -> Message:
        return message("normalised counts")

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        rows, sums, used = 0, np.zeros(1), np.ones(1, bool)
        for batch in batches:
            require_rows(batch, batch.values.min(axis=1) >= 0)
            used = used & (batch.values.min(axis=0, initial=np.inf) > 0)
            logarithms = batch.values[:, used]
            part = np.zeros(len(used))
            part[used] = np.log(logarithms, out=logarithms).sum(axis=0)
            rows, sums = rows + len(batch.values), sums + part
        if not used.any():
            raise InputError(
                message(
                    "It needs a column with no zero, and each has one. Exclude the rows with very "
                    "few counts, or scale each row to the same sum instead."
                )
            )
        return {"used": used.astype(np.float64), "mean_log": np.where(used, sums / rows, 0)}

    def apply(self, table: Prepared, state: State) -> Output:
        used = state["used"] > 0
        require_rows(table, table.values.min(axis=1) >= 0)
        require_rows(table, table.values @ state["used"] > 0)
        factors = in_blocks(table.values, lambda rows: _factors(rows, used, state["mean_log"]))
        return Output(table.values / factors, by_row=factors)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        return values * by_row

    def refusal(self, unsuitable: Prepared) -> InputError:
        if (negative := unsuitable.values < 0).any():
            cells = cells_named(unsuitable, negative)
            problem = message("Counts cannot be negative, as they are in {cells}.", cells=cells)
            return InputError(paragraph(problem, first_cell(unsuitable, negative)))
        return InputError(
            message(
                "All the columns that give the size factors are zero on {rows}.",
                rows=unsuitable.dataset.places(unsuitable.rows),
            )
        )

    def notes(self, result: Prepared, own: Applied) -> Iterator[Note]:
        used = int(own.state["used"].sum())
        if used < min(FEWEST_TRUSTED, len(own.columns) / 2):
            text = plural(
                "The size factors rest on {count} column, since every other has a zero.",
                "The size factors rest on {count} columns, since every other has a zero.",
                used,
            )
            yield Note(text, doubt=True)

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield plural(
            "Each observation was divided by its size factor, the median of ratios (as in DESeq2) "
            "over the {count:,} variable that had no zero.",
            "Each observation was divided by its size factor, the median of ratios (as in DESeq2) "
            "over the {count:,} variables that had no zero.",
            int(own.state["used"].sum()),
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        fitted = "logs" if result.are_all_fitted else "logs[fitted]"
        yield f"counts = X[:, ({result.fitted_code} > 0).all(axis=0)]"
        yield "logs = np.log(np.where(counts > 0, counts, np.nan))"
        yield f"X = X / np.exp(np.nanmedian(logs - {fitted}.mean(axis=0), axis=1, keepdims=True))"


def _factors(rows: Floats, used: Mask, mean_log: Floats) -> Floats:
    """A row that was not fitted may have zeros in these columns, which are passed over."""
    counts = rows[:, used]
    has_zeros = not counts.all()
    if has_zeros:
        counts[counts == 0] = np.nan
    ratios = np.log(counts) - mean_log[used]
    median = np.nanmedian if has_zeros else np.median
    return np.asarray(np.exp(median(ratios, axis=1, keepdims=True)))
