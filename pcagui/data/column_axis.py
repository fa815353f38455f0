"""The axis that the names of some columns spell, as "1100 nm" and "1102 nm" do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats

FEWEST_COLUMNS = 20
MOST_OTHER_COLUMNS = 2
"""A measured property, such as octane, may stand before or after the spectrum."""
NAME = re.compile(
    r"(?P<prefix>\D*?)"
    # A hyphen that follows a letter, as in "band-12", is no minus.
    r"(?P<number>(?:(?<![^\W_])[-−])?[0-9]{1,12}(?:[.,][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})?)"
    r"[ _]?(?P<unit>\D*|[(\[]?(?:cm[ ^]?[-−]1|1/cm)[)\]]?)"
)
THOUSANDS = re.compile("[1-9][0-9]?[.,][0-9]{3}")
WAVENUMBER = "cm-1"
UNIT_SPELLINGS = {
    **dict.fromkeys(["cm−1", "cm^-1", "cm -1", "cm⁻¹", "1/cm", "/cm"], WAVENUMBER),
    **dict.fromkeys(["um", "μm"], "µm"),
}
RUNNING_DOWNWARD = WAVENUMBER, "ppm"
SPECTRAL_UNITS = *RUNNING_DOWNWARD, "nm", "µm", "eV", "keV", "Hz"


@dataclass(frozen=True, eq=False)
class ColumnAxis:
    numbers: Floats
    """For each column. NaN if it is something else."""
    unit: str

    @property
    def runs_downward(self) -> bool:
        """Whether it is drawn so by custom, whatever the order in the file."""
        return self.unit in RUNNING_DOWNWARD

    @property
    def is_of_a_spectrum(self) -> bool:
        return self.unit in SPECTRAL_UNITS


def numbers_in(names: Sequence[str]) -> Floats:
    """The number in each name, or NaN if it has none, or several."""
    return _numbers(list(map(NAME.fullmatch, names)))


def axis_of(names: Sequence[str]) -> ColumnAxis | None:
    """If the names are many, alike but for their numbers, and in order."""
    middle = NAME.fullmatch(names[len(names) // 2]) if len(names) >= FEWEST_COLUMNS else None
    if middle is None:
        return None
    form = middle["prefix"], middle["unit"]
    if middle["prefix"] and not middle["unit"]:  # V17 and gene17 only count the columns.
        return None
    matches = map(NAME.fullmatch, names)
    numbers = _numbers([m if m and (m["prefix"], m["unit"]) == form else None for m in matches])
    places = np.flatnonzero(~np.isnan(numbers))
    is_unbroken = len(places) >= len(names) - MOST_OTHER_COLUMNS and np.all(np.diff(places) == 1)
    if not (is_unbroken and is_monotonic(numbers[places])):
        return None
    return ColumnAxis(numbers, _unit(middle))


def is_monotonic(numbers: Floats) -> bool:
    """Whether they rise at every step, or fall at every step."""
    return bool(np.all(numbers[1:] > numbers[:-1]) or np.all(numbers[1:] < numbers[:-1]))


def _unit(match: re.Match[str]) -> str:
    unit = match["unit"].strip("()[] ")
    return UNIT_SPELLINGS.get(unit, unit)


def _numbers(matches: Sequence[re.Match[str] | None]) -> Floats:
    mark = "" if _have_thousands(list(filter(None, matches))) else "."
    as_python = str.maketrans({",": mark, ".": mark, "−": "-"})
    return np.array([float(m["number"].translate(as_python)) if m else np.nan for m in matches])


def _have_thousands(matches: list[re.Match[str]]) -> bool:
    """Whether "1,000" is the number after 999, and not one with three decimals."""
    marked = [match for match in matches if not match["number"].isdigit()]
    if not marked or not all(THOUSANDS.fullmatch(match["number"]) for match in marked):
        return False
    hundreds = sum(len(match["number"]) == 3 for match in matches)
    return hundreds > 1 or ("," in marked[0]["number"] and _unit(marked[0]) in ("nm", WAVENUMBER))
