"""`read_table` beside a bare `polars.read_csv` of the clean file, in one run."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from measuring import SHAPES, make_table

ROUNDS = 5
TIMED = """
import sys, time, polars, pcagui, pcagui.files.reading.opening
start = time.perf_counter()
table = {}(sys.argv[1])
print(time.perf_counter() - start)
"""


def first_read(function, path):
    """Seconds in a new process, as a user has it: a second read reuses the first one's memory."""
    command = [sys.executable, "-c", TIMED.format(function), path]
    return float(subprocess.check_output(command))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clean, european = Path(folder, "clean.csv"), Path(folder, "european.csv")
        frame = pl.DataFrame(make_table(*SHAPES["tall"], offset=50).round(6))
        frame.write_csv(clean)
        frame.write_csv(european, separator=";", decimal_comma=True)
        jobs = [("polars.read_csv", clean), *(("pcagui.read_table", f) for f in (clean, european))]
        bare, *ours = np.median([[first_read(*job) for job in jobs] for _ in range(ROUNDS)], axis=0)
    print("| 1,000,000 × 50 | pcagui | polars, clean file | time | target |")
    print("| --- | --- | --- | --- | --- |")
    cases = ("clean", 1.3), ("semicolons and decimal commas", 2)
    for (name, target), time in zip(cases, ours, strict=True):
        print(f"| {name} | {time:.2f} s | {bare:.2f} s | {time / bare:.2f}× | {target}× |")
