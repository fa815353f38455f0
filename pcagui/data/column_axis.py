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
    return np.array([_number(match) if match else np.nan for match in map(NAME.fullmatch, names)])


def axis_of(names: Sequence[str]) -> ColumnAxis | None:
    """If the names are many, alike but for their numbers, and in order."""
    middle = NAME.fullmatch(names[len(names) // 2]) if len(names) >= FEWEST_COLUMNS else None
    if middle is None:
        return None
    form = middle["prefix"], middle["unit"]
    if middle["prefix"] and not middle["unit"]:  # V17 and gene17 only count the columns.
        return None
    numbers = np.array(
        [
            _number(match) if match and (match["prefix"], match["unit"]) == form else np.nan
            for match in map(NAME.fullmatch, names)
        ]
    )
    places = np.flatnonzero(~np.isnan(numbers))
    steps = np.diff(numbers[places])
    is_unbroken = len(places) >= len(names) - MOST_OTHER_COLUMNS and np.all(np.diff(places) == 1)
    if not is_unbroken or not (np.all(steps > 0) or np.all(steps < 0)):
        return None
    unit = middle["unit"].strip("()[] ")
    return ColumnAxis(numbers, UNIT_SPELLINGS.get(unit, unit))


def _number(match: re.Match[str]) -> float:
    return float(match["number"].replace(",", ".").replace("−", "-"))
