"""The probe: a place in the score plane, and the row that it stands for."""

import numpy as np

from pcagui.core.basics import Floats
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError


def has_probe(study: Study) -> bool:
    """Whether it stands for a row. With one component on both axes, it does not."""
    return study.view.probe is not None and len(set(study.view.components)) == 2


def probe_place(study: Study) -> Floats:
    """Where the probe is among the scores as they are shown."""
    return np.array(study.view.probe, np.float64) * _shown_units(study)


def probe_at(study: Study, place: Floats) -> tuple[float, float]:
    """The View's `probe` for this place among the scores as they are shown."""
    across, up = place / _shown_units(study)
    return float(across), float(up)


def probed_row(study: Study) -> Floats:
    """In the units of the prepared table. Every other component is at its mean."""
    row: Floats = study.fit.model.mean + np.array(study.view.probe) @ plane_steps(study)
    return row


def plane_steps(study: Study) -> Floats:
    """What one standard deviation along each of the two plotted components adds to a row."""
    model, plotted = study.fit.model.linear, list(study.view.components)
    if len(set(plotted)) < 2:
        raise InputError(message("Choose two different components."))
    return model.components[plotted] * model.deviations[plotted, None] * model.divisor


def _shown_units(study: Study) -> Floats:
    analysis, plotted = study.analysis, list(study.view.components)
    sizes = 1 if analysis.cut.whiten else study.fit.model.deviations[plotted]
    return sizes * analysis.signs[plotted]
