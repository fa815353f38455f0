"""`PCA().fit` beside scikit-learn's default, in one run."""

import tracemalloc

from measuring import SHAPES, best_times, make_table
from sklearn.decomposition import PCA as ScikitPCA

from pcagui import PCA

TARGETS = {"tall": 1, "mid": 1, "square": 3, "wide": 8}


def extra_memory(values):
    tracemalloc.start()
    PCA().fit(values)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / values.nbytes


def report(name, offset, target):
    values = make_table(*SHAPES[name], offset)
    ours, theirs = best_times(lambda: PCA().fit(values), lambda: ScikitPCA().fit(values))
    shape = "{:,} × {:,}".format(*values.shape)
    print(
        f"| {shape} | ±{offset} | {ours:.3f} s | {theirs:.3f} s | {theirs / ours:.2f}× "
        f"| {target}× | {extra_memory(values):.1%} |"
    )


if __name__ == "__main__":
    print("| table | means | pcagui | scikit-learn | speed | target | extra memory |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, target in TARGETS.items():
        for offset in 1, 50:
            report(name, offset, target)
