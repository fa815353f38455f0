"""Clusters of the kept scores. They are never stored, so they always follow the present fit."""

import re
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock
from typing import NamedTuple

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, silent
from pcagui.core.group_tests import group_means
from pcagui.core.k_means import k_means, nearest_centres, places_by_size, starts_for
from pcagui.core.ward import SAME_TO, branch_of_nodes, clearest_count, ward_tree
from pcagui.data.names import unique_names
from pcagui.results.groups.labels import compact, fitted_scores
from pcagui.study.cache import cache_latest
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, quoted

MOST_CLUSTERS = 100
MOST_SUGGESTED = 8
MOST_ROWS = 10_000
"""Ward's method is quadratic in the rows. K-means tries its starts on this many too."""
REMEMBERED = 8
"""Undo draws at once, and so should find the earlier clusters ready."""
_GROWING = Lock()
"""Several panels want the tree at once. One grows it, and the others find it in the cache."""


class Method(StrEnum):
    WARD = "ward"
    K_MEANS = "kmeans"


class Clustering(NamedTuple):
    """All that the clusters of a fit depend on. A flip moves no row nearer to another."""

    method: Method
    clusters: int | None
    """None leaves it to the tree."""
    components: int
    whiten: bool

    @classmethod
    def of(cls, study: Study) -> "Clustering":
        cut = study.plan.cut
        method, clusters = (
            (Method.WARD, None) if cut.clusters is None else parse_clusters(cut.clusters)
        )
        return cls(method, clusters, study.analysis.count, cut.whiten)


@dataclass(frozen=True, eq=False)
class Clusters:
    codes: Indices
    """For each row of the fit, from 0 for the largest cluster."""
    sizes: Indices
    """In fitted rows."""
    centres: Floats
    """In the units of `_points`."""
    remark: Message | None


def parse_clusters(text: str) -> tuple[Method, int]:
    found = re.fullmatch(r"(ward|kmeans):([0-9]{1,9})", text)
    if not found:
        raise InputError(
            message("Clusters are given as ward:3 or kmeans:3, not {text}.", text=quoted(text))
        )
    if not 2 <= int(found[2]) <= MOST_CLUSTERS:
        raise InputError(
            message(
                "There can be from 2 to {most} clusters, not {asked:,}.",
                most=MOST_CLUSTERS,
                asked=int(found[2]),
            )
        )
    return Method(found[1]), int(found[2])


def cluster_column(fit: Fit) -> str:
    """What a style and a view know the clusters by. No column of the table has this name."""
    return unique_names(["cluster"], taken=(column.name for column in fit.dataset.columns))[0]


def sampled_rows(fit: Fit) -> Indices:
    """Places among the fitted rows: all of them, up to the limit."""
    rows = int(fit.fitted.sum())
    if rows <= MOST_ROWS:
        return np.arange(rows)
    return np.sort(np.random.default_rng(fit.recipe.seed).choice(rows, MOST_ROWS, replace=False))


def tree_of(fit: Fit, how: Clustering, progress: Progress) -> Floats:
    """Its leaves are the `sampled_rows`."""
    with _GROWING:
        return _tree(fit, how.components, how.whiten, progress=progress)


@cache_latest(REMEMBERED)
def _tree(fit: Fit, components: int, whiten: bool, *, progress: Progress) -> Floats:
    scores = fitted_scores(fit, components, progress, whiten=whiten)
    return ward_tree(scores[sampled_rows(fit)], progress)


@cache_latest(REMEMBERED)
def clusters_of(fit: Fit, how: Clustering, *, progress: Progress = silent) -> Clusters:
    everything, sample = _points(fit, how, progress), sampled_rows(fit)
    points = everything if fit.fitted.all() else everything[fit.fitted]
    remark = None
    if how.method is Method.WARD:
        tree = tree_of(fit, how, progress)
        count = how.clusters or clearest_count(tree, MOST_SUGGESTED)
        _require_distinct(count, 1 + int(np.count_nonzero(tree[:, 2])))
        codes = compact(branch_of_nodes(tree, count)[: len(sample)])
        centres = group_means(points[sample], codes)
        if len(sample) < len(points):
            in_tree, codes = codes, nearest_centres(points, centres, progress)
            codes[sample] = in_tree
            remark = message(
                "The tree is of a sample of {used:,} of the {rows:,} rows; the rest go to the "
                "nearest centre.",
                used=len(sample),
                rows=len(points),
            )
    else:
        count, tried = how.clusters or 2, points[sample]
        _require_distinct(count, len({row.tobytes() for row in tried.round(SAME_TO) + 0.0}))
        codes = compact(k_means(points, tried, count, fit.recipe.seed, progress))
        if codes.max() + 1 < count:
            raise InputError(message("K-means left a cluster empty. Ask for fewer."))
        centres = group_means(points, codes)
    places = places_by_size(codes)
    centres, of_all = centres[np.argsort(places)], np.empty(len(everything), np.intp)
    of_all[fit.fitted] = places[codes]
    of_all[~fit.fitted] = nearest_centres(everything[~fit.fitted], centres, progress)
    return Clusters(of_all, np.bincount(places[codes]), centres, remark)


def clusters_in(study: Study, progress: Progress = silent) -> Clusters:
    return clusters_of(study.fit, Clustering.of(study), progress=progress)


def cluster_codes(study: Study, progress: Progress) -> Indices:
    """Also if the rows are only projected into another table's model."""
    if study.source is None:
        return clusters_in(study, progress).codes
    how = Clustering.of(study)
    centres = clusters_of(study.source, how, progress=progress).centres
    return nearest_centres(_points(study.fit, how, progress), centres, progress)


def _points(fit: Fit, how: Clustering, progress: Progress) -> Floats:
    """The kept scores, in deviations of the first, so that no square overflows."""
    model = fit.model.leading(how.components)
    points = np.ascontiguousarray(model.scores(fit.values, whiten=how.whiten, progress=progress))
    if not how.whiten:
        points /= model.deviations[0]
    return points


def _require_distinct(count: int, distinct: int) -> None:
    if count > distinct:
        raise InputError(
            message(
                "Only {distinct:,} fitted rows differ in their kept scores, which is too few for "
                "{asked:,} clusters.",
                distinct=distinct,
                asked=count,
            )
        )


def clusters_methods(study: Study) -> Message | None:
    try:
        how = Clustering.of(study)
    except InputError:
        return None
    fit = study.fit
    rows, seed = int(fit.fitted.sum()), fit.recipe.seed
    if how.clusters is None:
        method = message(
            "Rows were clustered on the kept scores by Ward’s method, and the tree was cut where "
            "the heights of successive merges had the largest ratio."
        )
    elif how.method is Method.WARD:
        method = message(
            "Rows were sorted into {clusters} clusters on the kept scores, by Ward’s method with "
            "Euclidean distances.",
            clusters=how.clusters,
        )
    else:
        method = message(
            "Rows were sorted into {clusters} clusters on the kept scores, by k-means (the best "
            "of {starts} k-means++ starts, seed {seed}).",
            clusters=how.clusters,
            starts=starts_for(rows),
            seed=seed,
        )
    sampled = message(
        "The clusters were sought in a random sample of {used:,} rows (seed {seed}), and then "
        "extended to all.",
        used=MOST_ROWS,
        seed=seed,
    )
    others = message("Rows that were not fitted went to the nearest cluster centre.")
    return paragraph(
        method, sampled if rows > MOST_ROWS else None, None if fit.fitted.all() else others
    )
