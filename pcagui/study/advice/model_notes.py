"""What a user should know about a fitted model, with the remedy where there is one."""

import re
from collections.abc import Iterator

import numpy as np

from pcagui.core.fitting import Solver
from pcagui.core.model import Model
from pcagui.core.scaling import Scale
from pcagui.study.cache import cache_last
from pcagui.study.recipe import Recipe
from pcagui.text.notes import Note, Remedy, remedy
from pcagui.text.old_wording import listed, named, percent, quoted
from pcagui.text.wording import component_name

DOMINANT_SHARE = 0.8
UNEVEN = 100
NUMBERED = re.compile("[0-9]")
STANDARDISE = remedy("Standardise", scale="unit")
FEWEST_WAVELENGTHS = 30


@cache_last
def is_spectral(model: Model) -> bool:
    """Whether the columns are many and in order: most neighbours have nearly the same loading."""
    first = model.components[0, ~model.constant]
    if len(first) < FEWEST_WAVELENGTHS:
        return False
    return bool(
        np.median(np.abs(np.diff(first))) < 0.2 * np.median(np.abs(first - np.median(first)))
    )


def model_notes(names: list[str], recipe: Recipe, model: Model) -> Iterator[Note]:
    if constant := [names[index] for index in np.flatnonzero(model.constant)]:
        verb = "is constant, so it has" if len(constant) == 1 else "are constant, so they have"
        yield Note(f"{named(constant, most=10)} {verb} zero weight.")
    if ties := model.ties():
        runs = (f"{component_name(run[0])} to {component_name(run[-1])}" for run in ties[:4])
        yield Note(
            f"{listed(runs, len(ties))} have equal variance, so their directions are arbitrary."
        )
    if model.unconverged:
        which = listed(map(component_name, model.unconverged[:5]), len(model.unconverged))
        text = f"The {model.solver} solver did not converge on {which}."
        if model.solver == Solver.EIGH:
            text = (
                f"The columns are nearly collinear, so streaming gives {which} to few digits. "
                "Reading the file whole, with --no-stream, gives full accuracy."
            )
        yield Note(text, doubt=True)
    by_units = list(_dominant_column(names, model)) if recipe.scale is Scale.NONE else []
    yield from by_units or _beside_a_spectrum(names, recipe, model)


def _beside_a_spectrum(names: list[str], recipe: Recipe, model: Model) -> Iterator[Note]:
    """A first or last column with no number in its name, where all the others have one."""
    if len(names) < FEWEST_WAVELENGTHS or not (recipe.transform or is_spectral(model)):
        return
    for name, others in (names[0], names[1:]), (names[-1], names[:-1]):
        if not NUMBERED.search(name) and all(map(NUMBERED.search, others[:: len(others) // 20])):
            text = f"{quoted(name)} is analysed, but it is named unlike the other columns."
            yield Note(text, _as_label(name), doubt=True)


def _as_label(name: str) -> Remedy:
    return remedy("Make it a label", label=(name,))


def _dominant_column(names: list[str], model: Model) -> Iterator[Note]:
    variances = (model.spread / model.spread.max()) ** 2
    share, varying = 1 / float(variances.sum()), np.sum(~model.constant)
    if varying > 1 and share >= (DOMINANT_SHARE if varying > 2 else 0.99):
        name = names[int(np.argmax(variances))]
        # Beside a spectrum, it is a measured property.
        offer = _as_label(name) if is_spectral(model) else STANDARDISE
        yield Note(
            f"{quoted(name)} holds {percent(share)} of the variance, "
            "so PC1 is little more than that column. Its units may be the cause.",
            offer,
            doubt=True,
        )
    elif np.median(variances[~model.constant]) < UNEVEN**-2 and not is_spectral(model):
        yield Note(
            f"Some columns vary over {UNEVEN} times as much as most, and so decide the "
            "components. Their units may be the cause.",
            STANDARDISE,
            doubt=True,
        )
