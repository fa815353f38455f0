"""Recognise a table that a field has usual steps for, and offer them. Judged on a sample."""

from itertools import compress

import numpy as np

from pcagui.core.basics import Floats, Mask
from pcagui.core.model import Model
from pcagui.core.scaling import Scale
from pcagui.steps.step import Prepared
from pcagui.study.advice.model_notes import is_spectral
from pcagui.study.presets import PRESETS
from pcagui.study.recipe import Recipe
from pcagui.text.message import message
from pcagui.text.notes import Note, OptionValue, Remedy
from pcagui.text.wording import named, paragraph

SAMPLE_ROWS, SAMPLE_CELLS = 200, 400_000
FEWEST_GENES, FEWEST_PEAKS, FEWEST_QUESTIONS, FEWEST_PARTS = 100, 20, 5, 3
BRIGHTEST_PIXEL, HIGHEST_RATING = 255, 10
MOSTLY = 0.7
LEAST_PEAK = 500
"""Of the median cell. Instruments report areas in large, arbitrary units."""
WIDE_SPAN = 8
"""How many times the larger columns are the smaller ones, among counts and peaks."""
WHOLES = 1, 100, 1000, 1e6
FINDINGS = {
    "counts": message(
        "These look like raw counts, in which the depth of each sample and a few large columns "
        "decide the components."
    ),
    "peaks": message(
        "These look like peak areas, in which each sample's dilution and a few large peaks decide "
        "the components."
    ),
    "spectra": message("These look like spectra. Scatter and baselines may hide what differs."),
    "compositions": message(
        "Each row has the same sum. Parts of a whole seem opposed even if they are unrelated."
    ),
    "questionnaire": message("These look like answers on a rating scale."),
}
MISLEADING_IF_RAW = "counts", "peaks"


def preset_note(table: Prepared, recipe: Recipe, model: Model) -> Note | None:
    if recipe.has_steps or len(table.rows) == 0:
        return None
    sample = _sample(table)
    if (field := _field(table, sample, model)) is None:
        return None
    preset, finding = PRESETS[field], FINDINGS[field]
    options: dict[str, OptionValue] = {"step": preset.steps_for(table.dataset)}
    if field == "questionnaire":
        if others := tuple(compress(table.names, ~_are_ratings(sample))):
            options["label"] = others
            finding = message(
                "These look like answers on a rating scale, apart from {columns}, which the usual "
                "steps leave out.",
                columns=named(others),
            )
        elif recipe.scale is preset.scale:
            return None
    if recipe.scale is not preset.scale:
        options["scale"] = preset.scale.value
        if recipe.scale is not Scale.NONE:
            finding = paragraph(finding, message("The usual steps would replace your scaling."))
    is_misleading = (
        field in MISLEADING_IF_RAW or "label" in options
    ) and recipe.scale is Scale.NONE
    return Note(finding, Remedy(message("Use the usual steps"), options), is_misleading)


def _sample(table: Prepared) -> Floats:
    count = min(len(table.rows), SAMPLE_ROWS, max(8, SAMPLE_CELLS // len(table.columns)))
    rows = table.rows[np.linspace(0, len(table.rows) - 1, count).astype(np.intp)]
    return table.dataset.numbers[np.ix_(rows, table.columns)]


def _field(table: Prepared, sample: Floats, model: Model) -> str | None:
    columns, known = len(table.columns), sample[~np.isnan(sample)]
    if table.axis and (table.axis.is_of_a_spectrum or is_spectral(model)):
        return "spectra"
    if len(known) == 0 or known.min() < 0:
        return None
    if columns >= FEWEST_PARTS and _are_wholes(sample):
        return "compositions"
    if _are_ratings(sample).sum() >= max(FEWEST_QUESTIONS, MOSTLY * columns):
        return "questionnaire"
    is_whole_numbers = bool(np.all(known == np.round(known)))
    if columns < FEWEST_PEAKS or known.max() <= BRIGHTEST_PIXEL or not _span_widely(sample):
        return None
    # A peak is large or absent, whereas many genes have a handful of reads.
    if np.median(known) >= LEAST_PEAK and np.mean((known > 0) & (known < 10)) < 0.01:
        return "peaks"
    return "counts" if is_whole_numbers and columns >= FEWEST_GENES else None


def _are_wholes(sample: Floats) -> bool:
    """Parts that are all 0 or 1 are a category, spelt out."""
    sums = np.nansum(sample, axis=1)
    is_constant = any(np.allclose(sums, whole, rtol=0.02) for whole in WHOLES)
    return is_constant and len(np.unique(sample[:, 0])) > 2


def _are_ratings(sample: Floats) -> Mask:
    """Whether each column has a few whole numbers. None has, unless most reach the same top."""
    tops, bottoms = np.fmax.reduce(sample), np.fmin.reduce(sample)
    is_whole = np.all((sample == np.round(sample)) | np.isnan(sample), axis=0)
    is_rating: Mask = is_whole & (tops <= HIGHEST_RATING)
    if not is_rating.any():
        return is_rating
    is_on_the_scale = (tops >= tops[is_rating].max() - 1) & (tops - bottoms >= 2)
    return is_rating & bool(is_on_the_scale[is_rating].mean() >= MOSTLY)


def _span_widely(sample: Floats) -> bool:
    sizes = np.fmax.reduce(sample)
    small, large = np.percentile(sizes[sizes > 0], [10, 90])
    return bool(large >= WIDE_SPAN * small)
