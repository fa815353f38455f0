"""`read_table` beside a bare `polars.read_csv` of the clean file, in one run."""

import tempfile
from pathlib import Path

import polars as pl
from measuring import SHAPES, best_times, make_table

from pcagui import read_table

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clean, european = Path(folder, "clean.csv"), Path(folder, "european.csv")
        frame = pl.DataFrame(make_table(*SHAPES["tall"], offset=50).round(6))
        frame.write_csv(clean)
        frame.write_csv(european, separator=";", decimal_comma=True)
        del frame
        bare, *ours = best_times(
            lambda: pl.read_csv(clean), lambda: read_table(clean), lambda: read_table(european)
        )
    print("| 1,000,000 × 50 | pcagui | polars, clean file | time | target |")
    print("| --- | --- | --- | --- | --- |")
    cases = ("clean", 1.3), ("semicolons and decimal commas", 2)
    for (name, target), time in zip(cases, ours, strict=True):
        print(f"| {name} | {time:.2f} s | {bare:.2f} s | {time / bare:.2f}× | {target}× |")
