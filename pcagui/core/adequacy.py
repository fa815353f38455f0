"""Whether a correlation matrix is worth factoring: Kaiser–Meyer–Olkin, and Bartlett's test."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices

SINGULAR = 1e-12
"""The smallest eigenvalue over the largest. Below it, the inverse is mostly rounding error."""
UNCORRELATED = 1e-24
"""A sum of squared correlations that is only rounding error."""


class SingularError(Exception):
    def __init__(self, columns: Indices) -> None:
        super().__init__()
        self.columns = columns
        """Those in a combination that is constant, the most involved first."""


@dataclass(frozen=True, eq=False)
class Adequacy:
    kmo: float
    msa: Floats
    """The same measure, for each variable. NaN if it correlates with no other."""
    chi_square: float
    df: int
    p: float


def adequacy(correlations: Floats, freedom: int) -> Adequacy:
    """`freedom` is the number of rows, less the number of means that were taken from them."""
    from scipy.special import chdtrc

    count = len(correlations)
    values, vectors = np.linalg.eigh(correlations)
    if (is_null := values <= SINGULAR * values[-1]).any():
        parts = np.linalg.norm(vectors[:, is_null], axis=1).round(4)
        raise SingularError(np.argsort(-parts, kind="stable")[: np.count_nonzero(parts)])
    inverse = (vectors / values) @ vectors.T
    sizes = np.sqrt(np.diag(inverse))
    plain, partial = (
        np.sum(matrix**2, axis=0, where=~np.eye(count, dtype=bool))
        for matrix in (correlations, inverse / sizes / sizes[:, None])
    )
    msa = plain / np.where(plain > UNCORRELATED, plain + partial, np.nan)
    kmo = plain.sum() / (plain + partial).sum() if plain.max() > UNCORRELATED else np.nan
    chi_square = max(0.0, -(freedom - (2 * count + 5) / 6) * float(np.log(values).sum()))
    df = count * (count - 1) // 2
    return Adequacy(float(kmo), msa, chi_square, df, float(chdtrc(df, chi_square)))
