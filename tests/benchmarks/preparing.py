"""The steps of two presets, beside the same arithmetic written out."""

import tracemalloc

import numpy as np
from measuring import median_times, megabytes, report
from samples import dataset_of
from scipy.signal import savgol_filter

from pcagui.core.basics import silent
from pcagui.data.row_set import Rows
from pcagui.study.presets import PRESETS
from pcagui.study.recipe import Recipe


def plain_counts(X):
    logs = np.log(X[:, (X > 0).all(axis=0)])
    factors = np.exp(np.median(logs - logs.mean(axis=0), axis=1, keepdims=True))
    X = np.log2(X / factors + 1)
    return X[:, np.sort(np.argsort(-X.var(axis=0))[:500])]


def plain_spectra(X):
    X = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)
    return savgol_filter(X, 11, 2, deriv=1)


def compare(work, preset, values, plain):
    # By column, as the reader gives a table.
    dataset = dataset_of(np.asfortranarray(values, np.float64))
    pipeline, table = Recipe(steps=PRESETS[preset].steps).pipeline, dataset.values()

    def ours():
        return pipeline.fit(dataset, Rows(), 0, silent)[1].values

    np.testing.assert_allclose(ours(), plain(table), atol=1e-9)
    report(work, "numpy and scipy", *median_times(ours, lambda: plain(table)), at_most=1.5)
    tracemalloc.start()
    ours()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    report("more memory for that", "the table", peak, table.nbytes, at_most=2, unit=megabytes)


def run(folder):
    rng = np.random.default_rng(0)
    means = rng.lognormal(2, 2.5, 60_000) * rng.lognormal(0, 0.3, (500, 1))
    compare("the counts preset, 500 × 60,000", "counts", rng.poisson(means), plain_counts)
    spectra = rng.normal(size=(20_000, 2_000)).cumsum(axis=1)
    compare("SNV and a derivative, 20,000 × 2,000", "spectra", spectra, plain_spectra)
