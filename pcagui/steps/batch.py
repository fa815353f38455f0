"""Remove the differences between the means of batches, as limma's removeBatchEffect does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices
from pcagui.core.column_summary import ColumnSummary
from pcagui.data.dataset import Categories, Role
from pcagui.data.settings import Words, setting
from pcagui.steps.step import ROUNDING, Applied, Output, Prepared, State, Step, require_rows
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import named, quoted

MOST_BATCHES = 1000


@dataclass(frozen=True)
class Batch(Step):
    """Its state has each batch's effect on each column, under the batch's own name."""

    name, heading = "batch", message("Remove a batch effect")
    meaning = message("Give all batches the same mean, whatever made them differ")
    needed_arguments = 1
    column: str = setting("", Words(message("Label"), message("That names each row's batch")))

    @property
    def title(self) -> Message:
        return message("Remove {column}", column=self.column)

    @property
    def label(self) -> Message:
        return message("{column} removed", column=self.column)

    @property
    def learns(self) -> bool:
        return True

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        summaries: dict[str, ColumnSummary] = defaultdict(ColumnSummary)
        rows = 0
        for table in batches:
            labels = self._labels(table)
            require_rows(table, (np.array(labels.levels, object) != "")[labels.codes])
            codes = np.unique(labels.codes).tolist()
            self._require_few(len(summaries.keys() | {labels.levels[code] for code in codes}))
            for code in codes:
                summaries[labels.levels[code]].add(table.values[labels.codes == code])
            rows += len(table.rows)
        if len(summaries) == rows:
            raise InputError(message("Each row is a batch of its own, so nothing would be left."))
        means = np.array([summary.means for summary in summaries.values()])
        effects = np.nan_to_num(means - ColumnSummary.of([means]).means)
        return dict(zip(summaries, effects, strict=True))

    def shapes(self, state: State, columns: int) -> dict[str, tuple[int, ...]]:
        return dict.fromkeys(state or [""], (columns,))

    def apply(self, table: Prepared, state: State) -> Output:
        labels, places = self._labels(table), {name: place for place, name in enumerate(state)}
        batches: Indices = np.array([places.get(name, -1) for name in labels.levels])[labels.codes]
        require_rows(table, batches >= 0)
        effects = np.array(list(state.values()))
        shifts = effects[batches]
        corrected = np.subtract(table.values, shifts, out=shifts)
        # A column that only told the batches apart is now constant, but for rounding.
        _flatten(corrected, ROUNDING * np.abs(effects).max(axis=0))
        return Output(corrected, batches[:, None].astype(np.float64), effects)

    def undo(self, values: Floats, by_row: Floats, by_column: Floats) -> Floats:
        return values + by_column[by_row[:, 0].astype(np.intp)]

    def _labels(self, table: Prepared) -> Categories:
        dataset = table.dataset
        index = dataset.index(self.column)
        if dataset.columns[index].role is not Role.LABEL:
            raise InputError(
                message("{column} is no label.", column=quoted(self.column)),
                remedy(message("Make it a label"), label=(self.column,)),
            )
        labels = dataset.categories(index)
        return Categories(labels.codes[table.rows], labels.levels)

    def _require_few(self, batches: int) -> None:
        if batches > MOST_BATCHES:
            raise InputError(
                message(
                    "{column} has over {most:,} values, which is too many for batches.",
                    column=quoted(self.column),
                    most=MOST_BATCHES,
                )
            )

    def refusal(self, unsuitable: Prepared) -> InputError:
        labels, rows = self._labels(unsuitable), unsuitable.dataset.places(unsuitable.rows)
        unknown = [labels.levels[code] for code in np.unique(labels.codes).tolist()]
        if unknown == [""]:
            text = message("{column} is empty on {rows}.", column=quoted(self.column), rows=rows)
        else:
            text = message(
                "No fitted row is of the batch {batches}, as is found on {rows}.",
                batches=named(unknown),
                rows=rows,
            )
        return InputError(text)

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield plural(
            "The effect of {column} ({count:,} batch) was removed as by limma’s removeBatchEffect.",
            "The effect of {column} ({count:,} batches) was removed as by limma’s "
            "removeBatchEffect.",
            len(own.state),
            column=quoted(self.column),
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        """`labels` has the batch of each row of `X`."""
        among = "batches == each" if result.are_all_fitted else "fitted & (batches == each)"
        yield f"names, batches = np.unique(labels[{self.column!r}], return_inverse=True)"
        yield f"means = np.array([np.nanmean(X[{among}], axis=0) for each in range(len(names))])"
        yield "X = X - np.nan_to_num(means - np.nanmean(means, axis=0))[batches]"


def _flatten(values: Floats, rounding: Floats) -> None:
    """Make constant the columns that vary only by rounding, which scaling would blow up."""
    lowest = np.fmin.reduce(values, initial=np.inf)
    is_flat = np.fmax.reduce(values, initial=-np.inf) - lowest <= rounding
    values[:, is_flat] = np.where(np.isnan(values[:, is_flat]), np.nan, lowest[is_flat])
