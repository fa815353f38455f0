"""Fill missing cells: with the column's mean, or from a low-rank model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from pcagui.core.basics import Floats, Mask, Progress
from pcagui.core.missing import Filling, low_rank_filling, mean_filling
from pcagui.core.running_moments import OUT_OF_RANGE
from pcagui.data.dataset import Dataset
from pcagui.steps.gaps import where_gaps_are
from pcagui.steps.logarithm import Log10
from pcagui.steps.step import Output, Prepared, State, Step
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named


class FillWith(StrEnum):
    MEAN = "mean"
    ITERATIVE = "iterative"


@dataclass(frozen=True)
class Fill(Step):
    name = "fill"
    learns = closes_gaps = True
    relearnt_in_folds = False  # Up to 40 iterative fits would cost far more than they tell.
    method: FillWith = FillWith.MEAN
    log_offset: float | None = None
    """With one, gaps are filled on the scale of log10(x + offset), and the values taken back."""

    @property
    def streams(self) -> bool:
        return self.method is FillWith.MEAN

    @property
    def is_random(self) -> bool:
        return self.method is FillWith.ITERATIVE

    @property
    def _log(self) -> Log10:
        return Log10(self.log_offset or 0.0)

    def _scaled(self, table: Prepared) -> Floats:
        return table.values if self.log_offset is None else self._log.apply(table, {}).values

    def learn(self, fitted: Prepared, seed: int, progress: Progress) -> State:
        progress(message("Filling missing cells"), 0)
        values = self._scaled(fitted)
        _require_values(fitted.dataset, np.asarray(np.isnan(values).all(axis=0)))
        if self.method is FillWith.ITERATIVE:
            return _state(low_rank_filling(values, seed, progress))
        return _state(mean_filling(values))

    def learn_in_batches(self, batches: Iterable[Prepared]) -> State:
        """As distances from one of the cells, which keeps a constant column exactly constant."""
        anchor, sums, counts = np.full(1, np.nan), np.zeros(1), np.zeros(1)
        for batch in batches:
            values = self._scaled(batch)
            anchor = np.where(np.isnan(anchor), np.fmax.reduce(values, axis=0), anchor)
            with np.errstate(all="ignore"):
                sums = sums + np.nansum(values - anchor, axis=0)
            counts = counts + np.sum(~np.isnan(values), axis=0)
        _require_values(batch.dataset, counts == 0)
        if not np.isfinite(sums).all():
            raise InputError(OUT_OF_RANGE)
        return _state(Filling.by_mean(anchor + sums / counts))

    def is_sound(self, state: State, columns: int) -> bool:
        rank = state.get("axes", np.empty(0)).size // columns
        shapes = {"mean": (columns,), "spread": (columns,), "axes": (rank, columns), "rounds": (2,)}
        if {name: array.shape for name, array in state.items()} != shapes:
            return False
        return super().is_sound(state, columns) and bool(np.all(state["spread"] > 0))

    def apply(self, table: Prepared, state: State) -> Output:
        filled = _filling(state).fill(self._scaled(table))
        if self.log_offset is None:
            return Output(filled)
        guesses = self._log.undo(filled, {}, np.empty(0))
        return Output(np.where(np.isnan(table.values), guesses, table.values))

    def undo(self, values: Floats, state: State, by_row: Floats) -> Floats:
        return values

    def refusal(self, unsuitable: Prepared) -> InputError:
        return self._log.refusal(unsuitable)

    def left_out_text(self, rows: Text) -> Message:
        return self._log.left_out_text(rows)

    def notes(self, result: Prepared, state: State) -> Iterator[Note]:
        gaps, filling = _gaps(result), _filling(state)
        if not gaps.any():
            return
        text = self._note_text(
            filling, int(gaps.sum()), where_gaps_are(result.dataset, gaps, result.rows)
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
            "Filled {count:,} missing cell with the column mean: {where}.",
            "Filled {count:,} missing cells with the column mean: {where}.",
            count,
            where=where,
        )

    def describe(self, result: Prepared, state: State) -> Iterator[Message]:
        gaps, rank = _gaps(result), _filling(state).rank
        if not gaps.any():
            return
        how = message("the mean of their variable")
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

    def script(self, result: Prepared, seed: int) -> Iterator[str]:
        if self.log_offset is not None:
            yield from self._log.script(result, seed)
        if self.method is FillWith.ITERATIVE:
            rows = "" if result.are_all_fitted else "fitted=fitted, "
            yield f"X = pcagui.impute(X, {rows}random_state={seed})"
        else:
            known = "X" if result.are_all_fitted else "X[fitted]"
            yield f"X = np.where(np.isnan(X), np.nanmean({known}, axis=0), X)"
        if self.log_offset is not None:
            yield f"{self._log.script_to_undo}  # back from the scale on which gaps are filled"


def _state(filling: Filling) -> State:
    rounds = np.array([filling.rounds, filling.converged], np.float64)
    return {"mean": filling.mean, "spread": filling.spread, "axes": filling.axes, "rounds": rounds}


def _filling(state: State) -> Filling:
    rounds, converged = state["rounds"]
    return Filling(state["mean"], state["spread"], state["axes"], int(rounds), bool(converged))


def _gaps(result: Prepared) -> Mask:
    return np.isnan(result.dataset.values())[result.rows]


def _require_values(dataset: Dataset, empty: Mask) -> None:
    """`empty` marks the analysed columns that have nothing to fill their gaps from."""
    if empty.any():
        names = named([dataset.feature_names[index] for index in np.flatnonzero(empty)])
        raise InputError(
            message("The rows to be fitted have no value at all in {columns}.", columns=names)
        )
