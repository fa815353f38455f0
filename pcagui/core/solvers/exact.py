"""The solvers that give the whole spectrum: `svd`, and the much faster `eigh`."""

import numpy as np

from pcagui.core.basics import Floats, Progress
from pcagui.core.scaling import Centred
from pcagui.core.solvers.spectrum import Spectrum

# Cross-products hold an eigenvalue to about ε times their own size. Above this share of that
# size, it has nine right digits or more.
TRUSTED_SHARE = 1e-7
STAGE = "Finding the components"


def solve_svd(table: Centred, progress: Progress) -> Spectrum:
    progress(STAGE, 0)
    _, singular_values, vectors = np.linalg.svd(table.dense(), full_matrices=False)
    return Spectrum(singular_values, vectors)


def solve_eigh(table: Centred, progress: Progress) -> Spectrum:
    progress(STAGE, 0)
    if table.moments.cross_products is None:
        return _from_gram(table, progress)
    return _from_covariance(table, table.moments.cross_products, progress)


def _from_covariance(table: Centred, cross_products: Floats, progress: Progress) -> Spectrum:
    active = np.flatnonzero(table.weight)
    all_active = len(active) == len(table.weight)
    covariance = cross_products if all_active else cross_products[np.ix_(active, active)]
    covariance = covariance * table.weight[active]
    covariance *= table.weight[active, None]

    def widened(vectors: Floats) -> Floats:
        if all_active:
            return vectors
        full = np.zeros((len(vectors), len(table.weight)))
        full[:, active] = vectors
        return full

    diagonal = np.diagonal(covariance)
    if diagonal.min() > TRUSTED_SHARE * diagonal.max():
        eigenvalues, vectors = _descending_eigh(covariance)
        if eigenvalues[-1] > TRUSTED_SHARE * eigenvalues[0]:
            return Spectrum(np.sqrt(eigenvalues), widened(vectors))
    progress(STAGE, 0.5)
    singular_values, vectors = _graded_spectrum(covariance)
    if np.all(singular_values**2 > TRUSTED_SHARE * (vectors**2 @ diagonal)):
        return Spectrum(singular_values, widened(vectors))

    # Columns are nearly collinear. Turned onto the rough axes they differ only in scale.
    rough = widened(vectors)
    turned_covariance = np.zeros_like(covariance)
    for block in table.blocks("Refining the small components", progress):
        turned = block @ rough.T
        turned_covariance += turned.T @ turned
    singular_values, correction = _graded_spectrum(turned_covariance)
    return Spectrum(singular_values, correction @ rough)


def _from_gram(table: Centred, progress: Progress) -> Spectrum:
    data = table.dense()
    eigenvalues, left = _descending_eigh(data @ data.T)
    progress(STAGE, 0.5)
    # Centring always takes one dimension from n rows.
    if eigenvalues[-2] > TRUSTED_SHARE * eigenvalues[0]:
        singular_values = np.sqrt(eigenvalues[:-1])
        return Spectrum(singular_values, (left[:-1] / singular_values[:, None]) @ data)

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
