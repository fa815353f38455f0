"""Clusters, tests of labels and regression, on 5,000 × 50."""

import numpy as np
from labelled import labelled_study, values_of
from measuring import make_table, median_times, report
from sklearn.cluster import AgglomerativeClustering, KMeans

from pcagui.core.scaling import Scale
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe

SECONDS = 3


def run(folder):
    values, rng = make_table(5_000, 50), np.random.default_rng(0)
    labels = {"kind": rng.integers(0, 5, 5_000), "dose": values[:, 0] + rng.normal(size=5_000)}

    def ours(table, **cut):
        """From a new fit, so that nothing is remembered."""
        study = labelled_study(values, Recipe(Scale.UNIT), Cut(1.0, **cut), **labels)
        return values_of(study, table)

    scores = ours("scores")
    for method, peer, at_most in (
        ("ward", AgglomerativeClustering(5), 1),
        ("kmeans", KMeans(5, n_init=10, tol=0, random_state=0), 3),
    ):
        times = median_times(
            lambda method=method: ours("scores", clusters=f"{method}:5"),
            lambda peer=peer: peer.fit(scores),
            rounds=3,
        )
        report(f"{method}:5, 5,000 × 50", "scikit-learn", *times, at_most=at_most)
    for table in "associations", "group-tests", "regression":
        [time] = median_times(lambda table=table: ours(table, regressed="dose"), rounds=3)
        report(f"{table}, 5,000 × 50", "a short wait", time, SECONDS, at_most=1)
