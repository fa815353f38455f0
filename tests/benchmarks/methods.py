"""Kernel and robust PCA, and the bootstrap, on 5,000 × 50."""

from labelled import labelled_study, values_of
from measuring import make_table, median_times, report
from sklearn.decomposition import KernelPCA
from sklearn.preprocessing import scale

from pcagui.core.scaling import Scale
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Method, Recipe

SECONDS = 10


def run(folder):
    values = make_table(5_000, 50)
    dataset = labelled_study(values, Recipe(), Cut(5)).dataset

    def fit(method):
        return run_fit(dataset, Recipe(Scale.UNIT, method=method, gamma=0.01), (5,))

    times = median_times(
        lambda: (kernel := fit(Method.KERNEL)).model.leading(5).scores(kernel.values),
        lambda: KernelPCA(5, kernel="rbf", gamma=0.01).fit_transform(scale(values)),
        rounds=3,
    )
    report("kernel PCA, 5,000 × 50", "scikit-learn", *times, at_most=1)
    for work, job in {
        "robust PCA": lambda: fit(Method.ROBUST),
        "bootstrap intervals": lambda: values_of(
            labelled_study(values, Recipe(Scale.UNIT), Cut(5)), "variance-intervals"
        ),
    }.items():
        [time] = median_times(job, rounds=3)
        report(f"{work}, 5,000 × 50", "a short wait", time, SECONDS, at_most=1)
