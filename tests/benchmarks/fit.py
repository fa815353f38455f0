"""The estimator beside scikit-learn's default, and beside the one product that it must form."""

from functools import partial

import numpy as np
from measuring import SHAPES, make_table, median_times, report
from sklearn.decomposition import PCA as ScikitPCA

from pcagui import PCA

FASTER = {None: {"square": 3, "wide": 8}, 10: {"wide": 5}}


def run(folder):
    for name, shape in SHAPES.items():
        values = make_table(*shape)
        exact = np.linalg.svdvals(values - values.mean(axis=0))[:10] ** 2 / (len(values) - 1)
        np.testing.assert_allclose(PCA(10).fit(values).explained_variance_, exact, rtol=1e-9)
        for count, targets in FASTER.items():
            jobs = (partial(kind(count).fit, values) for kind in (PCA, ScikitPCA))
            times = median_times(*jobs, rounds=3 if (name, count) == ("square", None) else 9)
            report(
                f"`PCA({count or ''})`, {name}", "scikit-learn", *times, faster=targets.get(name, 1)
            )
        if name == "tall":
            jobs = partial(PCA().fit, values), partial(np.matmul, values.T, values)
            report("`PCA()`, tall", "`X.T @ X`", *median_times(*jobs, rounds=9), at_most=1.5)
