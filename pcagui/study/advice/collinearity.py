"""Say which components a streamed fit lacks, since it gets no second look at the rows."""

from collections.abc import Iterator

import numpy as np

from pcagui.core.model import Model
from pcagui.steps.clr import Clr
from pcagui.steps.pipeline import Pipeline
from pcagui.steps.row_sum import RowSum
from pcagui.steps.snv import Snv
from pcagui.text.message import message
from pcagui.text.notes import Note, remedy
from pcagui.text.wording import component_name, span

READ_WHOLE = remedy(message("Read the file whole"), stream=False)


def lost_component_notes(pipeline: Pipeline, model: Model) -> Iterator[Note]:
    dimensions = int(np.sum(~model.constant))
    if isinstance(pipeline.steps[-1], RowSum | Snv | Clr):
        dimensions -= 1  # Every row has the same sum, so one column follows from the others.
    possible = min(model.n_samples - 1, dimensions)
    if len(model) >= possible:
        return
    first, last = component_name(len(model)), component_name(possible - 1)
    text = message(
        "Streaming leaves out {components}: some columns are either exactly or nearly collinear, "
        "and it cannot tell which. Reading the file whole settles it.",
        components=first if first == last else span(first, last),
    )
    yield Note(text, READ_WHOLE, doubt=True)
