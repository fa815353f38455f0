"""Say which components a streamed fit lacks, since it gets no second look at the rows."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.model import Model
from pcagui.core.transforms import Log, Normalise
from pcagui.study.recipe import Recipe
from pcagui.text.notes import Note
from pcagui.text.wording import component_name


def lost_component_notes(recipe: Recipe, model: Model) -> Iterator[Note]:
    dimensions = int(np.sum(~model.constant))
    if _gives_rows_one_sum(recipe):
        dimensions -= 1
    possible = min(model.n_samples - 1, dimensions)
    if len(model) >= possible:
        return
    first, last = component_name(len(model)), component_name(possible - 1)
    lost = first if first == last else f"{first} to {last}"
    yield Note(
        f"Streaming leaves out {lost}: some columns are either exactly or nearly collinear, and "
        "it cannot tell which. Reading the file whole, with --no-stream, settles it.",
        doubt=True,
    )


def _gives_rows_one_sum(recipe: Recipe) -> bool:
    """If so, one column is known to follow from the others."""
    if recipe.normalise is Normalise.SUM:
        return recipe.log is Log.NONE
    return recipe.normalise is Normalise.SNV
