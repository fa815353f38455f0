"""One number for each row, on how it stands to the components."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pcagui.core.basics import Floats, Progress, block_rows, row_blocks, silent
from pcagui.results.diagnostics import distances
from pcagui.results.groups.clusters import Clustering, clusters_of
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.study.view import Measure
from pcagui.text.message import message
from pcagui.text.notes import InputError


class Measuring(NamedTuple):
    measure: Measure
    components: tuple[int, ...]
    """Those kept, for T² and Q. For cos² and contribution, the two that are plotted."""
    clustering: Clustering | None = None

    @classmethod
    def of(cls, study: Study, measure: Measure) -> "Measuring":
        if measure is Measure.CLUSTER:
            with suppress(InputError):
                return cls(measure, (), Clustering.of(study) if study.plan.cut.clusters else None)
            return cls(measure, ())
        if measure in (Measure.T2, Measure.Q):
            return cls(measure, tuple(range(study.analysis.count)))
        return cls(measure, tuple({i for i in study.view.components if i < len(study.fit.model)}))


def row_measure(fit: Fit, measuring: Measuring, progress: Progress = silent) -> Floats:
    measure, plane = measuring.measure, list(measuring.components)
    if measure is Measure.CLUSTER:
        return _cluster_numbers(fit, measuring.clustering, progress)
    if measure in (Measure.T2, Measure.Q):
        t2, q = distances(fit, len(plane), progress=progress)
        return t2 if measure is Measure.T2 else q
    weights = (fit.model.deviations[plane] / fit.model.deviations[0]) ** 2
    in_plane: Floats = weights @ np.array([fit.whitened.on(index) for index in plane]) ** 2
    if measure is Measure.COS2:
        lengths = _squared_lengths(fit, progress=progress)
        return in_plane / np.where(lengths > 0, lengths, np.nan)
    total = (fit.model.n_samples - 1) * weights.sum()
    return np.where(fit.fitted, 100 * in_plane / total, np.nan)


def _cluster_numbers(fit: Fit, how: Clustering | None, progress: Progress) -> Floats:
    """NaN if there are none, which must not stop a fit or a plot. The Groups tab says why."""
    with suppress(InputError):
        if how:
            return clusters_of(fit, how, progress=progress).codes.astype(np.float64) + 1
    return np.full(len(fit.rows), np.nan)


@cache_last
def _squared_lengths(fit: Fit, *, progress: Progress) -> Floats:
    """From the centre, in deviations of the first component."""
    model, lengths = fit.model.linear, np.empty(len(fit.values))
    stage = message("Measuring the rows")
    for part in row_blocks(len(lengths), block_rows(len(model.mean)), stage, progress):
        rows = model.standardise(fit.values[part]) / model.deviations[0] * ~model.constant
        lengths[part] = np.sum(rows**2, axis=1)
    return lengths
