"""Fill missing cells: with one value for each column, or from a low-rank model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from pcagui.core.basics import Floats, Mask, Progress
from pcagui.core.column_summary import ColumnSummary
from pcagui.core.missing import Filling, low_rank_filling, mean_filling
from pcagui.data.settings import Words, setting
from pcagui.steps.gaps import where_gaps_are
from pcagui.steps.logarithm import LogOption
from pcagui.steps.step import Applied, Output, Prepared, State, Step, in_blocks
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named


class FillWith(StrEnum):
    MEAN = "mean"
    MEDIAN = "median"
    HALF_MIN = "half-min"
    ITERATIVE = "iterative"


BY_COLUMN = {
    FillWith.MEAN: (message("the column mean"), message("the mean of their variable")),
    FillWith.MEDIAN: (message("the column median"), message("the median of their variable")),
    FillWith.HALF_MIN: (
        message("half of the column's smallest value"),
        message("half of the smallest value of their variable"),
    ),
}
"""How a note puts it, and how the methods paragraph does."""
SCRIPTS = {
    FillWith.MEAN: "np.nanmean({}, axis=0)",
    FillWith.MEDIAN: "np.nanmedian({}, axis=0)",
    FillWith.HALF_MIN: "np.nanmin({}, axis=0) / 2",
}
METHOD = Words(
    message("With"),
    choices={
        FillWith.MEAN: message("Column mean"),
        FillWith.MEDIAN: message("Column median"),
        FillWith.HALF_MIN: message("Half the minimum"),
        FillWith.ITERATIVE: message("Low-rank model"),
    },
)


@dataclass(frozen=True)
class Fill(Step):
    name, heading = "fill", message("Fill missing cells")
    meaning = message("Half the minimum suits values that were too small to measure")
    closes_gaps = True
    method: FillWith = setting(FillWith.MEAN, METHOD)
    log_offset: float | None = None
    """With one, gaps are filled on the scale of log10(x + offset), and the values taken back."""

    @property
    def title(self) -> Message:
        return message("Fill: {method}", method=METHOD.choices[self.method])

    @property
    def learns(self) -> bool:
        return True

    @property
    def relearnt_in_folds(self) -> bool:
        """Forty iterative fits would cost far more than they tell, and a mean hardly moves."""
        return self.method in (FillWith.MEDIAN, FillWith.HALF_MIN)

    @property
    def streams(self) -> bool:
        return self.method in (FillWith.MEAN, FillWith.HALF_MIN)

    @property
    def is_random(self) -> bool:
        return self.method is FillWith.ITERATIVE

    @property
    def _log(self) -> LogOption:
        return LogOption(self.log_offset or 0.0)

    def _scaled(self, table: Prepared) -> Floats:
        if self.log_offset is None:
            return table.values
        return self._log.apply(replace(table, is_spare=False), {}).values

    def learn(self, fitted: Prepared, seed: int, progress: Progress) -> State:
        progress(message("Filling missing cells"), 0)
        if self.method is FillWith.HALF_MIN:
            return self.learn_in_batches([fitted])
        values = self._scaled(fitted)
        _require_values(fitted, np.asarray(np.isnan(values).all(axis=0)))
        if self.method is FillWith.ITERATIVE:
            return _state(low_rank_filling(values, seed, progress))
        if self.method is FillWith.MEDIAN:
            medians = in_blocks(values.T, lambda columns: np.nanmedian(columns, axis=1))
            return _state(Filling.by_mean(medians))
        return _state(mean_filling(values))

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        summary = ColumnSummary()
        for batch in batches:
            summary.add(self._scaled(batch))
        _require_values(batch, summary.counts == 0)
        by_half = self.method is FillWith.HALF_MIN
        return _state(Filling.by_mean(summary.least / 2 if by_half else summary.means))

    def shapes(self, state: State, columns: int) -> dict[str, tuple[int, ...]]:
        rank = state.get("axes", np.empty(0)).size // columns
        return {"mean": (columns,), "spread": (columns,), "axes": (rank, columns), "rounds": (2,)}

    def is_sound(self, state: State, columns: int) -> bool:
        return super().is_sound(state, columns) and bool(np.all(state["spread"] > 0))

    def apply(self, table: Prepared, state: State) -> Output:
        filled = _filling(state).fill(self._scaled(table))
        if self.log_offset is None:
            return Output(filled)
        guesses = self._log.undo(filled, np.empty(0), np.empty(0))
        return Output(np.where(np.isnan(table.values), guesses, table.values))

    def refusal(self, unsuitable: Prepared) -> InputError:
        return self._log.refusal(unsuitable)

    def left_out_text(self, rows: Text) -> Message:
        return self._log.left_out_text(rows)

    def notes(self, result: Prepared, own: Applied) -> Iterator[Note]:
        gaps, filling = _gaps(result, own), _filling(own.state)
        if not gaps.any():
            return
        text = self._note_text(
            filling, int(gaps.sum()), where_gaps_are(result.dataset, gaps, result.rows, own.columns)
        )
        most_are_whole = 2 * np.sum(gaps.any(axis=1)) <= len(gaps) - 1
        drop = remedy(message("Drop those rows"), missing="drop")
        yield Note(text, drop if most_are_whole else None, doubt=not filling.converged)

    def _note_text(self, filling: Filling, count: int, where: Message) -> Message:
        if filling.rank and filling.converged:
            return plural(
                "Filled {count:,} missing cell from a rank-{rank} model, which converged after "
                "{rounds} rounds: {where}.",
                "Filled {count:,} missing cells from a rank-{rank} model, which converged after "
                "{rounds} rounds: {where}.",
                count,
                rank=filling.rank,
                rounds=filling.rounds,
                where=where,
            )
        if filling.rank:
            return plural(
                "Filled {count:,} missing cell from a rank-{rank} model, which had not converged "
                "after {rounds} rounds: {where}.",
                "Filled {count:,} missing cells from a rank-{rank} model, which had not converged "
                "after {rounds} rounds: {where}.",
                count,
                rank=filling.rank,
                rounds=filling.rounds,
                where=where,
            )
        if self.method is FillWith.ITERATIVE:
            return plural(
                "Filled {count:,} missing cell with the column mean, as no low-rank model "
                "predicted better: {where}.",
                "Filled {count:,} missing cells with the column mean, as no low-rank model "
                "predicted better: {where}.",
                count,
                where=where,
            )
        return plural(
            "Filled {count:,} missing cell with {value}: {where}.",
            "Filled {count:,} missing cells with {value}: {where}.",
            count,
            value=BY_COLUMN[self.method][0],
            where=where,
        )

    def describe(self, result: Prepared, own: Applied) -> Iterator[Message]:
        gaps, rank = _gaps(result, own), _filling(own.state).rank
        if not gaps.any():
            return
        _, how = BY_COLUMN.get(self.method, BY_COLUMN[FillWith.MEAN])
        if rank:
            how = message("regularised iterative PCA of rank {rank}", rank=rank)
        if gaps[result.fitted].any():
            yield message("Missing values were imputed by {method}.", method=how)
        else:
            yield message(
                "The fitted observations were complete; gaps in projected ones were filled by "
                "{method}.",
                method=how,
            )
        if self.log_offset is not None:
            yield message("This was done on the logarithmic scale.")

    def script(self, result: Prepared, own: Applied, seed: int) -> Iterator[str]:
        if self.log_offset is not None:
            yield from self._log.script(result, own, seed)
        if self.method is FillWith.ITERATIVE:
            rows = "" if result.are_all_fitted else "fitted=fitted, "
            yield f"X = pcagui.impute(X, {rows}random_state={seed})"
        else:
            yield f"X = np.where(np.isnan(X), {SCRIPTS[self.method].format(result.fitted_code)}, X)"
        if self.log_offset is not None:
            yield f"{self._log.script_to_undo}  # back from the scale on which gaps are filled"


def _state(filling: Filling) -> State:
    rounds = np.array([filling.rounds, filling.converged], np.float64)
    return {"mean": filling.mean, "spread": filling.spread, "axes": filling.axes, "rounds": rounds}


def _filling(state: State) -> Filling:
    rounds, converged = state["rounds"]
    return Filling(state["mean"], state["spread"], state["axes"], int(rounds), bool(converged))


def _gaps(result: Prepared, own: Applied) -> Mask:
    """No step makes a gap, so those that reach this one are the table's own."""
    return np.isnan(result.dataset.numbers)[:, own.columns][result.rows]


def _require_values(table: Prepared, empty: Mask) -> None:
    """`empty` marks the columns that have nothing to fill their gaps from."""
    if empty.any():
        raise InputError(
            message(
                "The rows to be fitted have no value at all in {columns}, to fill the gaps from.",
                columns=named(table.dataset.names_at(table.columns[empty])),
            )
        )
