"""Keep only some columns: the most variable, those often present, or those of a high mean."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Mask
from pcagui.core.column_summary import ColumnSummary
from pcagui.data.dataset import number_text
from pcagui.data.settings import Words, setting
from pcagui.steps.step import LARGEST, Applied, Output, Prepared, State, Step
from pcagui.text.message import Message, Text, in_context, message
from pcagui.text.notes import InputError


@dataclass(frozen=True)
class ColumnFilter(Step):
    needed_arguments = 1
    learnt_by_column = ("kept",)

    def choose(self, summary: ColumnSummary) -> Mask:
        raise NotImplementedError

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        return self.learn_from_summary(ColumnSummary.of(batch.values for batch in batches))

    def learn_from_summary(self, summary: ColumnSummary) -> State:
        return {"kept": self.choose(summary).astype(np.float64)}

    def apply(self, table: Prepared, state: State) -> Output:
        return keeping(table, state["kept"] > 0)


@dataclass(frozen=True)
class Top(ColumnFilter):
    name, heading = "top", message("Most variable columns")
    meaning = message("Keep the columns that have the largest variance after the steps above")
    count: int = setting(
        500, Words(in_context("how many", "Columns"), bounds=(1, 2**31 - 1), step=100)
    )

    @property
    def title(self) -> Message:
        return message("Top {columns:,} by variance", columns=self.count)

    def choose(self, summary: ColumnSummary) -> Mask:
        # A NaN is sorted last, and a tie goes to the earlier column.
        ranks = np.argsort(np.argsort(-summary.variances, kind="stable"))
        return ranks < self.count

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message("The variables of largest variance were kept ({kept}).", kept=_tally(own))

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"variances = np.nanvar({result.fitted_code}, axis=0, ddof=1)"
        yield f"X = X[:, np.sort(np.argsort(-variances, kind='stable')[:{self.count}])]"


@dataclass(frozen=True)
class Present(ColumnFilter):
    name, heading = "present", message("Columns with few gaps")
    meaning = message("Keep the columns that are known in at least this share of the rows")
    counts_gaps = True
    share: float = setting(0.8, Words(message("Share of rows"), bounds=(0, 1), step=0.05))

    @property
    def title(self) -> Message:
        return message("Known in {percent:g}% of rows", percent=100 * self.share)

    def choose(self, summary: ColumnSummary) -> Mask:
        return summary.counts / summary.rows >= self.share

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "The variables that were known in at least {percent:g}% of the observations were kept "
            "({kept}).",
            percent=100 * self.share,
            kept=_tally(own),
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"X = X[:, np.mean(~np.isnan({result.fitted_code}), axis=0) >= {self.share!r}]"


@dataclass(frozen=True)
class MinMean(ColumnFilter):
    name, heading = "min-mean", message("Columns of a high mean")
    meaning = message("Keep the columns whose mean is at least this, such as expressed genes")
    least: float = setting(10.0, Words(message("Least mean"), bounds=(-LARGEST, LARGEST), step=1))

    @property
    def title(self) -> Message:
        return message("Mean of at least {least}", least=number_text(self.least))

    def choose(self, summary: ColumnSummary) -> Mask:
        return summary.means >= self._limit

    @property
    def _limit(self) -> float:
        """Counts often have a mean of exactly the least, which rounding must not turn away."""
        return self.least - 1e-12 * abs(self.least)

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        yield message(
            "The variables with a mean of at least {least} were kept ({kept}).",
            least=number_text(self.least),
            kept=_tally(own),
        )

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        yield f"X = X[:, np.nanmean({result.fitted_code}, axis=0) >= {self._limit!r}]"


def keeping(table: Prepared, kept: Mask) -> Output:
    if not kept.any():
        raise InputError(
            message("It would leave none of the {columns:,} columns.", columns=len(kept))
        )
    return Output(table.values) if kept.all() else Output(table.values[:, kept], kept_columns=kept)


def _tally(own: Applied) -> Text:
    kept = int(own.state["kept"].sum())
    return message("{kept:,} of {total:,}", kept=kept, total=len(own.columns))
