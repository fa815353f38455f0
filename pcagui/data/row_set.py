"""A set of a dataset's rows, as a value that stays small and quick with a million of them."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from pcagui.core.basics import Indices, Mask


class Rows:
    def __init__(self, packed: bytes = b"") -> None:
        self._packed = packed

    @classmethod
    def of(cls, indices: ArrayLike) -> Self:
        chosen = np.asarray(indices, np.intp)
        rising = np.all(chosen[1:] > chosen[:-1])
        return cls((chosen if rising else np.flatnonzero(np.bincount(chosen))).tobytes())

    @property
    def indices(self) -> Indices:
        """In rising order."""
        return np.frombuffer(self._packed, np.intp)

    def among(self, rows: Indices) -> Mask:
        return np.isin(rows, self.indices)

    def below(self, end: int) -> Self:
        return type(self)(
            self._packed[: np.searchsorted(self.indices, end) * self.indices.itemsize]
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rows) and self._packed == other._packed

    def __hash__(self) -> int:
        return hash(len(self._packed))  # To hash a million rows would take a third of a frame.

    def __contains__(self, row: int) -> bool:
        place = int(np.searchsorted(self.indices, row))
        return place < len(self) and bool(self.indices[place] == row)

    def __len__(self) -> int:
        return len(self.indices)

    def __or__(self, other: Self) -> Self:
        return self.of(np.concatenate([self.indices, other.indices]))

    def __sub__(self, other: Self) -> Self:
        return self.of(self.indices[~other.among(self.indices)]) if other else self

    def __xor__(self, other: Self) -> Self:
        return (self - other) | (other - self)
