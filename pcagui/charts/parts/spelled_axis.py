"""An axis of round numbers, for columns whose names spell one, as "1100 nm" and "1102 nm" do."""

import re
from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np

from pcagui.charts.marks.chart import Axis
from pcagui.text.message import Text, message

FEWEST_COLUMNS = 20
NAME = re.compile(r"(\D*?)([0-9]{1,12}(?:\.[0-9]{1,12})?) ?(\D*|cm-1)")
UNIT_TITLES = {
    "nm": message("Wavelength (nm)"),
    "µm": message("Wavelength (µm)"),
    "cm-1": message("Wavenumber (cm⁻¹)"),
    "ppm": message("Chemical shift (ppm)"),
}


def spelled_axis(names: Sequence[str], most_ticks: int = 7) -> Axis | None:
    """The columns stay at 0, 1, 2, …. One at either end may be something else, such as octane."""
    middle = NAME.fullmatch(names[len(names) // 2]) if len(names) >= FEWEST_COLUMNS else None
    if middle is None or (middle[1] and not middle[3]):  # V17 and gene17 only count the columns.
        return None
    matches = enumerate(map(NAME.fullmatch, names))
    found = [(at, float(m[2])) for at, m in matches if m and m.group(1, 3) == middle.group(1, 3)]
    places, numbers = np.array(sorted(found, key=lambda each: each[1])).T
    steps = np.diff(places)
    runs_one_way = np.all(steps == 1) or np.all(steps == -1)
    if len(found) < len(names) - 2 or not runs_one_way or not np.all(np.diff(numbers) > 0):
        return None
    values = _round_numbers(numbers[0], numbers[-1], most_ticks)
    ticks = sorted((float(np.interp(value, numbers, places)), f"{value:.10g}") for value in values)
    title: Text = UNIT_TITLES.get(middle[3], middle[3]) or message("Column")
    return Axis(title, (-0.5, len(names) - 0.5), ticks)


def _round_numbers(low: float, high: float, most: int) -> list[float]:
    unit = 10.0 ** floor(log10((high - low) / most))
    step = next(unit * digit for digit in (1, 2, 3, 5, 10) if most * unit * digit >= high - low)
    return [multiple * step for multiple in range(ceil(low / step), floor(high / step) + 1)]
