"""From a file to a file, each time in a new process."""

from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from measuring import csv_of, median_times, python, report

SCRIPT = """
import sys, pandas, sklearn.decomposition
table = pandas.read_csv(sys.argv[1])
scores = sklearn.decomposition.PCA(10).fit_transform(table.drop(columns="kind"))
scores = pandas.DataFrame(scores, columns=[f"PC{i + 1}" for i in range(10)])
pandas.concat([table["kind"], scores], axis=1).to_csv(sys.argv[2], index=False)
"""
READ = """
import sys, time, polars, pcagui, pcagui.files.reading.opening
start = time.perf_counter()
table = {}(sys.argv[1])
print(time.perf_counter() - start)
"""


def run(folder):
    out = Path(folder, "scores.csv")
    for shape, target in ("tall", 5), ("mid", 3), ("wide", 4):
        path = csv_of(shape, folder)
        ours = partial(python, "-m", "pcagui", "fit", path, "--components", 10, "--scores", out)
        times = median_times(ours, partial(python, "-c", SCRIPT, path, out), rounds=3)
        report(
            f"CSV to 10 scores as CSV, {shape}", "pandas and scikit-learn", *times, faster=target
        )

    clean, european = csv_of("tall", folder), Path(folder, "european.csv")
    pl.read_csv(clean).write_csv(european, separator=";", decimal_comma=True)
    jobs = [("polars.read_csv", clean), *(("pcagui.read_table", f) for f in (clean, european))]
    rounds = [
        [float(python("-c", READ.format(call), path)) for call, path in jobs] for _ in range(5)
    ]
    bare, plain, commas = np.median(rounds, axis=0)
    report("`read_table`, tall", "`polars.read_csv`", plain, bare, at_most=1.3)
    report("the same with decimal commas", "`polars.read_csv`, clean", commas, bare, at_most=2)
