"""Give each row a marker, by a label or by a number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks import Marker, Symbol
from pcagui.charts.palette import GROUPS, Tone
from pcagui.core.basics import Floats, Indices
from pcagui.study.analysis import Fit
from pcagui.study.dataset import Categories, Role
from pcagui.study.memo import remember_last
from pcagui.study.wording import shortened

MOST_GROUPS = 30
SHADES = 33
UNKNOWN = Marker(Tone.FAINT)


@dataclass(frozen=True, eq=False)
class Colouring:
    markers: Sequence[Marker]
    codes: Indices | None = None
    legend: Sequence[tuple[str, Marker]] = ()


@remember_last
def colouring(fit: Fit, name: str | None) -> Colouring:
    if name is None:
        return Colouring([Marker(Tone.MAIN)])
    dataset = fit.dataset
    index = dataset.index(name)
    column = dataset.columns[index]
    if column.numeric and column.strays is None:
        numbers = dataset.numbers[fit.rows, index]
        if column.role is Role.ANALYSED or len(np.unique(numbers)) > min(20, len(numbers) // 2):
            return _by_number(numbers)
    text = dataset.categories(index)
    return _by_group(Categories(text.codes[fit.rows], text.levels))


def _by_group(text: Categories) -> Colouring:
    """The largest groups get a marker each; past ten colours, the symbol changes too."""
    sizes = np.bincount(text.codes)
    present = np.flatnonzero(sizes)
    largest = np.sort(present[np.argsort(-sizes[present], kind="stable")[:MOST_GROUPS]])
    codes = np.full(len(sizes), len(largest))
    codes[largest] = np.arange(len(largest))
    markers = [Marker(i, list(Symbol)[i // len(GROUPS)]) for i in range(len(largest))]
    names = [shortened(text.levels[level], 28) or "(empty)" for level in largest]
    if len(present) > len(largest):
        markers.append(UNKNOWN)
        names.append(f"{len(present) - len(largest):,} others")
    return Colouring(markers, codes[text.codes], list(zip(names, markers, strict=True)))


def _by_number(numbers: Floats) -> Colouring:
    known = np.isfinite(numbers)
    low, high = (numbers[known].min(), numbers[known].max()) if known.any() else (0, 0)
    places = np.where(known, numbers - low, 0) / ((high - low) or 1)
    codes = np.where(known, np.rint(places * (SHADES - 1)), SHADES).astype(np.intp)
    markers = [*(Marker(float(place)) for place in np.linspace(0, 1, SHADES)), UNKNOWN]
    stops = np.linspace(0, 1, 5 if high > low else 1).tolist()
    legend = [(f"{low + stop * (high - low):.5g}", Marker(stop)) for stop in stops]
    return Colouring(markers, codes, legend if known.all() else [*legend, ("missing", UNKNOWN)])
