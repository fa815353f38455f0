"""The solvers that give the whole spectrum: `svd`, and the much faster `eigh`."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import EPSILON, Floats, Indices, Progress
from pcagui.core.scaling import Centred
from pcagui.core.solvers.leading import leading_eigh
from pcagui.core.solvers.spectrum import Spectrum
from pcagui.text.message import message

# Cross-products hold an eigenvalue to about ε times their own size. Above this share of that
# size, it has nine right digits or more.
TRUSTED_SHARE = 1e-7
MOST_RESIDUAL = 1e-8
NOISE = 4 * EPSILON
"""For each column: the share below which an eigenvalue is the rounding of the cross-products."""
STAGE = message("Finding the components")


def solve_svd(table: Centred, progress: Progress) -> Spectrum:
    progress(STAGE, 0)
    _, singular_values, vectors = np.linalg.svd(table.dense(), full_matrices=False)
    return Spectrum(singular_values, vectors)


def solve_eigh(table: Centred, progress: Progress, leading: int | None = None) -> Spectrum:
    """With `leading`, it may find only that many components."""
    progress(STAGE, 0)
    cross_products = table.moments.cross_products
    if cross_products is None:
        return _from_gram(table, leading, progress)
    active = np.flatnonzero(table.weight)
    covariance = cross_products * table.weight
    covariance *= table.weight[:, None]
    if found := _leading_spectrum(covariance, leading):
        return found
    # LAPACK is more accurate on a matrix whose largest entries come first.
    active = active[np.argsort(-table.spread[active], kind="stable")]
    covariance = covariance.take(active, axis=0).take(active, axis=1)
    spectrum = _from_covariance(table, covariance, active, progress)
    return replace(spectrum, vectors=_widened(spectrum.vectors, active, len(table.weight)))


def _widened(vectors: Floats, active: Indices, columns: int) -> Floats:
    full = np.zeros((columns, len(vectors)))
    full[active] = vectors.T
    return np.ascontiguousarray(full.T)


def _leading_spectrum(matrix: Floats, count: int | None) -> Spectrum | None:
    if count is None:
        return None
    found = leading_eigh(matrix, count)
    if found and found[0][-1] > TRUSTED_SHARE * found[0][0]:
        return Spectrum(np.sqrt(found[0]), found[1], exhausted=False)
    return None


def _from_covariance(
    table: Centred, covariance: Floats, active: Indices, progress: Progress
) -> Spectrum:
    diagonal = np.diagonal(covariance)
    if diagonal.min() > TRUSTED_SHARE * diagonal.max():
        eigenvalues, vectors = _descending_eigh(covariance)
        if _holds_up(covariance, eigenvalues, vectors):
            return Spectrum(np.sqrt(eigenvalues), vectors)
    progress(STAGE, 0.5)
    singular_values, vectors = _graded_spectrum(covariance)
    standing = singular_values**2 / (vectors**2 @ diagonal)
    if np.all(standing > TRUSTED_SHARE):
        return Spectrum(singular_values, vectors)
    if table.values is None:
        real = standing > NOISE * len(diagonal)
        doubtful = np.flatnonzero(standing[real] <= TRUSTED_SHARE).tolist()
        return Spectrum(singular_values[real], vectors[real], unconverged=tuple(doubtful))

    # Columns are nearly collinear. Turned onto the rough axes they differ only in scale.
    rough = _widened(vectors, active, len(table.weight))
    turned_covariance = np.zeros_like(covariance)
    for block in table.blocks(message("Refining the small components"), progress):
        turned = block @ rough.T
        turned_covariance += turned.T @ turned
    singular_values, correction = _graded_spectrum(turned_covariance)
    return Spectrum(singular_values, correction @ vectors)


def _holds_up(covariance: Floats, eigenvalues: Floats, vectors: Floats) -> bool:
    """Whether the small eigenvalues are right: a residual bounds an eigenvalue's error."""
    small = eigenvalues <= TRUSTED_SHARE * eigenvalues[0]
    values, rows = eigenvalues[small], vectors[small]
    if not np.all(values > TRUSTED_SHARE * (rows**2 @ np.diagonal(covariance))):
        return False
    residuals = np.linalg.norm(rows @ covariance - values[:, None] * rows, axis=1)
    return bool(np.all(residuals <= MOST_RESIDUAL * values))


def _from_gram(table: Centred, leading: int | None, progress: Progress) -> Spectrum:
    data = table.dense()
    gram = data @ data.T
    if found := _leading_spectrum(gram, leading):
        return replace(found, vectors=(found.vectors / found.singular_values[:, None]) @ data)
    eigenvalues, left = _descending_eigh(gram)
    progress(STAGE, 0.5)
    # Centring always takes one dimension from n rows.
    count = min(leading or len(data), len(data) - 1)
    if eigenvalues[count - 1] > TRUSTED_SHARE * eigenvalues[0]:
        singular_values = np.sqrt(eigenvalues[:count])
        vectors = (left[:count] / singular_values[:, None]) @ data
        return Spectrum(singular_values, vectors, exhausted=count == len(data) - 1)

    turned = left @ data
    singular_values, correction = _graded_spectrum(turned @ turned.T)
    real = singular_values > table.resolution * singular_values[0]
    real[-1] = False
    vectors = (correction[real] / singular_values[real, None]) @ turned
    # A small component has picked up traces of the large ones: Gram–Schmidt, by Cholesky.
    vectors = np.linalg.inv(np.linalg.cholesky(vectors @ vectors.T)) @ vectors
    return Spectrum(singular_values[real], vectors)


def _descending_eigh(matrix: Floats) -> tuple[Floats, Floats]:
    eigenvalues, columns = np.linalg.eigh(matrix)
    return eigenvalues[::-1], np.ascontiguousarray(columns.T[::-1])


def _graded_spectrum(cross_products: Floats) -> tuple[Floats, Floats]:
    """The SVD of a table from its cross-products, however much its columns differ in scale.

    Factor the correlations, where the scales play no part, and put them back into the factor.
    """
    norms = np.sqrt(np.diagonal(cross_products))
    divisors = np.where(norms > 0, norms, 1)
    eigenvalues, vectors = _descending_eigh(cross_products / divisors / divisors[:, None])
    factor = np.sqrt(np.maximum(eigenvalues, 0))[:, None] * vectors * norms
    _, singular_values, vectors = np.linalg.svd(factor)
    return singular_values, vectors
