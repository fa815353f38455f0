"""A fitted PCA: from rows to scores, and back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pcagui.core.basics import Floats, Mask, Progress, block_rows, row_blocks, silent
from pcagui.core.solvers.spectrum import Keep, count_needed, suffices
from pcagui.text.message import message
from pcagui.text.notes import InputError

TIE_TOLERANCE = 1e-8


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(ABC):
    """Every model gives scores and variances. It may lack loadings, or a reconstruction."""

    n_samples: int
    mean: Floats
    divisor: Floats
    """What each centred column is divided by; 1 if it is constant."""
    spread: Floats
    """Each column's standard deviation after scaling; zero if it is constant."""
    constant: Mask
    deviations: Floats
    """The standard deviation of each component's scores."""
    ratios: Floats
    """Each component's share of the total variance, however few were computed."""
    solver: str
    exhausted: bool
    """Whether every component was computed. An iterative solver stops at its goal."""
    unconverged: tuple[int, ...] = ()
    iterations: int = 0

    def __len__(self) -> int:
        return len(self.ratios)

    @property
    def variances(self) -> Floats:
        return self.deviations**2

    @property
    def most_components(self) -> int:
        """The rank if it is known, and otherwise the most that it could be."""
        if self.exhausted:
            return len(self)
        return min(self.n_samples - 1, int(np.sum(~self.constant)))

    def covers(self, *goals: Keep) -> bool:
        """Whether these cuts can be made without running the solver again."""
        return self.exhausted or suffices(goals, self.ratios)

    def count_for(self, keep: Keep) -> int:
        return min(count_needed(keep, self.ratios), len(self))

    def ties(self) -> list[range]:
        """Runs of components with equal variance, whose directions are therefore arbitrary."""
        tied = self.ratios[:-1] - self.ratios[1:] <= TIE_TOLERANCE * self.ratios[:-1]
        edges = np.flatnonzero(np.diff(tied, prepend=False, append=False))
        return [range(first, last + 1) for first, last in edges.reshape(-1, 2)]

    def standardise(self, values: Floats) -> Floats:
        return (values - self.mean) / self.divisor

    def leading(self, count: int, signs: Floats | None = None) -> Self:
        """The model of the first `count` components. A subclass multiplies each by its sign."""
        return replace(
            self,
            deviations=self.deviations[:count],
            ratios=self.ratios[:count],
            exhausted=self.exhausted and count >= len(self),
        )

    @abstractmethod
    def scores(
        self,
        values: Floats,
        *,
        whiten: bool = False,
        dtype: type[np.floating[Any]] = np.float64,
        progress: Progress = silent,
    ) -> Floats: ...

    def rebuild(self, scores: Floats) -> Floats:
        """Rows in the original units, from unwhitened scores on the leading components."""
        raise InputError(message("This method cannot rebuild a row from its scores."))

    @property
    def linear(self) -> "LinearModel":
        """For whatever needs loadings. If there are none, the error is a sentence to show."""
        raise InputError(
            message("This method has no loadings: its components are not sums of the columns.")
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class LinearModel(Model):
    components: Floats
    """Unit vectors, one row each, largest variance first."""

    @property
    def linear(self) -> Self:
        return self

    def leading(self, count: int, signs: Floats | None = None) -> Self:
        components = self.components[:count]
        if signs is not None:
            # Adding 0 turns the −0 of a flipped zero weight back into 0.
            components = components * signs[:count, None] + 0.0
        return replace(super().leading(count), components=components)

    def scores(
        self,
        values: Floats,
        *,
        whiten: bool = False,
        dtype: type[np.floating[Any]] = np.float64,
        progress: Progress = silent,
    ) -> Floats:
        # Column-major, because plots and exports read one component at a time.
        scores: NDArray[Any] = np.empty((len(values), len(self)), dtype, order="F")
        weights = self.components / self.divisor
        if whiten:
            weights /= self.deviations[:, None]
        stage = message("Projecting")
        for part in row_blocks(len(values), block_rows(len(self.mean)), stage, progress):
            scores[part] = (weights @ (values[part] - self.mean).T).T
        return scores

    def residuals(self, values: Floats) -> Floats:
        """What the components miss of each row, in scaled units. Constant columns play no part."""
        rows = self.standardise(values) * ~self.constant
        return rows - rows @ self.components.T @ self.components

    def rebuild(self, scores: Floats) -> Floats:
        weights = self.components[: scores.shape[-1]] * self.divisor
        return scores @ weights + self.mean

    def reconstruction_error(self, count: int) -> float:
        """The root mean square error, in original units, of the fitted cells rebuilt from `count`.

        It comes from the spectrum, with no pass over the data.
        """
        size = float(np.max(self.spread * self.divisor))
        # Adding up what is left out is exact; subtracting what is kept serves a partial spectrum.
        part = slice(count, None) if self.exhausted else slice(count)
        weights = self.components[part] * (self.divisor / size) * self.deviations[part, None]
        squares = float(np.vdot(weights, weights))
        if not self.exhausted:
            squares = max(float(np.sum((self.spread * self.divisor / size) ** 2)) - squares, 0)
        return size * float(np.sqrt(squares * (1 - 1 / self.n_samples) / len(self.mean)))


def check_keep(keep: Keep, shape: tuple[int, ...] | None = None) -> None:
    """Refuse a cut that no table, or no table of this shape, could meet."""
    if isinstance(keep, float):
        if not 0 < keep <= 1:
            raise InputError(
                message(
                    "The share of variance must be above 0 and at most 1, not {keep:g}.", keep=keep
                )
            )
    elif keep < 1:
        raise InputError(message("At least 1 component must be kept, not {keep}.", keep=keep))
    elif shape and keep > (most := min(shape[0] - 1, shape[1])) > 0:
        raise InputError(
            message(
                "{keep:,} components were asked for, but a table of {rows:,} rows by "
                "{columns:,} has at most {most:,}.",
                keep=keep,
                rows=shape[0],
                columns=shape[1],
                most=most,
            )
        )
