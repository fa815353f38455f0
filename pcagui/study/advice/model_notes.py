"""What a user should know about a fitted model, with the remedy where there is one."""

import re
from collections.abc import Iterator

import numpy as np

from pcagui.core.fitting import Solver
from pcagui.core.model import LinearModel, Model
from pcagui.core.scaling import Scale
from pcagui.steps.pipeline import Pipeline
from pcagui.study.advice.collinearity import READ_WHOLE
from pcagui.study.cache import cache_last
from pcagui.text.message import message, plural
from pcagui.text.notes import Note, Remedy, remedy
from pcagui.text.wording import component_name, listed, named, percent, quoted, span

DOMINANT_SHARE = 0.8
UNEVEN = 100
NUMBERED = re.compile("[0-9]")
STANDARDISE = remedy(message("Standardise"), scale="unit")
FEWEST_WAVELENGTHS = 30


@cache_last
def is_spectral(model: Model) -> bool:
    """Whether the columns are many and in order: most neighbours have nearly the same loading."""
    if not isinstance(model, LinearModel):
        return False
    first = model.components[0, ~model.constant]
    if len(first) < FEWEST_WAVELENGTHS:
        return False
    return bool(
        np.median(np.abs(np.diff(first))) < 0.2 * np.median(np.abs(first - np.median(first)))
    )


def model_notes(names: list[str], scale: Scale, pipeline: Pipeline, model: Model) -> Iterator[Note]:
    if constant := [names[index] for index in np.flatnonzero(model.constant)]:
        yield Note(
            plural(
                "{columns} is constant, so it has zero weight.",
                "{columns} are constant, so they have zero weight.",
                len(constant),
                columns=named(constant, most=10),
            )
        )
    if ties := model.ties():
        runs = (span(component_name(run[0]), component_name(run[-1])) for run in ties[:4])
        yield Note(
            message(
                "{components} have equal variance, so their directions are arbitrary.",
                components=listed(runs, len(ties)),
            )
        )
    if model.unconverged:
        yield _unconverged_note(model)
    about_units = list(_dominant_column(names, model)) if scale is Scale.NONE else []
    yield from about_units or _beside_a_spectrum(names, pipeline, model)


def _unconverged_note(model: Model) -> Note:
    which = listed(map(component_name, model.unconverged[:5]), len(model.unconverged))
    if model.solver == Solver.EIGH:
        text = message(
            "The columns are nearly collinear, so streaming gives {components} to few digits. "
            "Reading the file whole gives full accuracy.",
            components=which,
        )
        return Note(text, READ_WHOLE, doubt=True)
    text = message(
        "The {solver} solver did not converge on {components}.",
        solver=model.solver,
        components=which,
    )
    return Note(text, doubt=True)


def _beside_a_spectrum(names: list[str], pipeline: Pipeline, model: Model) -> Iterator[Note]:
    """A first or last column with no number in its name, where all the others have one."""
    if len(names) < FEWEST_WAVELENGTHS or not (pipeline.label or is_spectral(model)):
        return
    for name, others in (names[0], names[1:]), (names[-1], names[:-1]):
        if not NUMBERED.search(name) and all(map(NUMBERED.search, others[:: len(others) // 20])):
            text = message(
                "{column} is analysed, but it is named unlike the other columns.",
                column=quoted(name),
            )
            yield Note(text, _as_label(name), doubt=True)


def _as_label(name: str) -> Remedy:
    return remedy(message("Make it a label"), label=(name,))


def _dominant_column(names: list[str], model: Model) -> Iterator[Note]:
    variances = (model.spread / model.spread.max()) ** 2
    share = 1 / float(variances.sum())
    varying = np.sum(~model.constant)
    if varying > 1 and share >= (DOMINANT_SHARE if varying > 2 else 0.99):
        name = names[int(np.argmax(variances))]
        text = message(
            "{column} holds {share} of the variance, so PC1 is little more than that column. Its "
            "units may be the cause.",
            column=quoted(name),
            share=percent(share),
        )
        # Beside a spectrum, it is a measured property.
        yield Note(text, _as_label(name) if is_spectral(model) else STANDARDISE, doubt=True)
    elif np.median(variances[~model.constant]) < UNEVEN**-2 and not is_spectral(model):
        text = message(
            "Some columns vary over {times} times as much as most, and so decide the components. "
            "Their units may be the cause.",
            times=UNEVEN,
        )
        yield Note(text, STANDARDISE, doubt=True)
