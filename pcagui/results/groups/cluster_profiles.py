"""The variables that set each cluster apart."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, block_rows, row_blocks, silent
from pcagui.core.group_tests import group_sums
from pcagui.data.dataset import Categories
from pcagui.results.groups.clusters import Clustering, clusters_in, clusters_of
from pcagui.results.result_table import ResultTable
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import listed, sentences

LEAST_V = 2
MOST_LISTED = 10


@dataclass(frozen=True, eq=False)
class Profiles:
    """Of the fitted rows, after the steps. A matrix has a row for each cluster."""

    sizes: Indices
    overall: Floats
    means: Floats
    distances: Floats
    """From the overall mean, in standard deviations of the variable."""
    v: Floats

    def telling(self, cluster: int) -> Indices:
        """The variables that set it apart, the strongest first. There is always one."""
        strengths = np.abs(self.v[cluster])
        order = np.argsort(-strengths, kind="stable")[:MOST_LISTED]
        return order[: max(1, np.count_nonzero(strengths >= LEAST_V))]


@cache_last
def profiles_of(fit: Fit, how: Clustering, *, progress: Progress = silent) -> Profiles:
    clusters, model = clusters_of(fit, how, progress=progress), fit.model
    positions, sizes, columns = np.flatnonzero(fit.fitted), clusters.sizes, fit.values.shape[1]
    units = np.where(model.constant | (model.spread == 0), 1, model.spread) * model.divisor
    sums, squares, rows = np.zeros((len(sizes), columns)), np.zeros(columns), len(positions)
    for part in row_blocks(rows, block_rows(columns), message("Describing the clusters"), progress):
        block = (fit.values[positions[part]] - model.mean) / units
        sums += group_sums(block, clusters.codes[positions[part]], len(sizes))
        squares += np.sum(block**2, axis=0)
    # A model's own mean and spread need not be those of all its rows.
    shift, means = sums.sum(axis=0) / rows, sums / sizes[:, None]
    deviations = np.sqrt(np.clip(squares - rows * shift**2, 0, None) / (rows - 1))
    distances = (means - shift) / np.where(model.constant | (deviations == 0), np.inf, deviations)
    v = distances * np.sqrt(sizes / (rows - sizes) * rows)[:, None]
    return Profiles(sizes, model.mean + shift * units, model.mean + means * units, distances, v)


def profiles_table(study: Study, progress: Progress) -> ResultTable:
    found = profiles_of(study.fit, Clustering.of(study), progress=progress)
    telling = [found.telling(cluster) for cluster in range(len(found.sizes))]
    clusters = np.repeat(np.arange(len(telling)), [len(each) for each in telling])
    columns = np.concatenate(telling)
    cells = clusters, columns
    values = np.column_stack(
        [found.v[cells], found.means[cells], found.overall[columns], found.sizes[clusters]]
    )
    meaning = message(
        "The further v is from 0, the more a variable sets a cluster apart; it is no test, since "
        "these variables made the clusters, and even noise gives some."
    )
    steps = study.fit.pipeline.label
    return ResultTable(
        len(values),
        [
            ("cluster", clusters.astype(np.float64) + 1),
            ("variable", Categories(columns, study.fit.names)),
        ],
        ["v", "mean", "overall mean", "rows"],
        values.__getitem__,
        digits=4,
        remark=sentences(
            meaning,
            message("After {steps}.", steps=steps) if steps else None,
            _about_lone_rows(found.sizes),
            clusters_in(study, progress).remark,
        ),
        counts={"rows"},
    )


def _about_lone_rows(sizes: Indices) -> Message | None:
    if not (lone := [str(cluster + 1) for cluster in np.flatnonzero(sizes == 1)]):
        return None
    return plural(
        "Cluster {clusters} is a single row, which may be an outlier.",
        "Clusters {clusters} are single rows, which may be outliers.",
        len(lone),
        clusters=listed(lone[:5], len(lone)),
    )
