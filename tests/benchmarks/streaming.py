"""Ten million rows through `fit`, and in the window: memory, and how the time grows."""

import time
from pathlib import Path

from launch import PICTURE, launches
from measuring import HERE, csv_of, make_frame, megabytes, python, report

FIT = """
import sys
from pcagui.cli import main
assert main(sys.argv[1:]) == 0
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def run(folder):
    path, out, seconds = Path(folder, "huge.csv"), Path(folder, "scores.csv"), {}
    with path.open("wb") as file:
        for million in range(1, 11):
            make_frame(1_000_000, 50, million).write_csv(file, include_header=million == 1)
            file.flush()
            if million in (2, 10):
                # The larger file streams unasked.
                options = ["--components", 10, "--scores", out, *["--stream"] * (million == 2)]
                start = time.perf_counter()
                peak = 1024 * int(python("-c", FIT, "fit", path, *options).split()[-1])
                seconds[million] = time.perf_counter() - start
    (tall_first, _, _), (first, _, most) = launches(
        [PICTURE, csv_of("tall", folder)], [PICTURE, path], rounds=1
    )
    pan, flip = map(float, python(HERE / "huge_window.py", path).split())
    path.unlink()
    report("launch to a first picture, 10,000,000 × 50", "tall", first, tall_first, at_most=1.2)
    report(
        "peak memory to its final one", "the float64 array", most, 4e9, at_most=2, unit=megabytes
    )
    report("a step of a pan there", "5 a second", pan, 0.2, at_most=1)
    report("a step of a flip there", "5 a second", flip, 0.2, at_most=1)
    report(
        "peak memory, 10,000,000 × 50 CSV to scores", "1 GB", peak, 1e9, at_most=1, unit=megabytes
    )
    report("time for that", "5 times a fifth of the rows", seconds[10], 5 * seconds[2], at_most=1.1)
