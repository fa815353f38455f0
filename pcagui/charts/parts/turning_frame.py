"""The data view's axes while it turns into the scores. They follow the cloud, with no jump."""

from dataclasses import dataclass

import numpy as np

from pcagui.charts.marks.chart import Axis, extent
from pcagui.charts.parts.colouring import framed_rows
from pcagui.charts.parts.viewpoint import Stage, Viewpoint
from pcagui.core.basics import Floats
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.wording import component_name


@dataclass(frozen=True)
class Axes:
    x: Axis
    y: Axis
    aspect: float | None


def axes_between(study: Study, viewpoint: Viewpoint, start: Axes, end: Axes, shape: float) -> Axes:
    """`shape` is the plot's width over its height, which says how much room equal units leave."""
    rotated = viewpoint.done(Stage.ROTATING)
    margins = (1 - rotated) * _margins(study, start, 0) + rotated * _margins(study, end, 1)
    bounds = _bounds(study, viewpoint)
    extents = bounds + margins * np.diff(bounds)

    # Only one end may have equal units, so they are taken up or given up by degrees.
    equality = (1 - rotated) * (start.aspect is not None) + rotated * (end.aspect is not None)
    width, height = spans = np.diff(extents)[:, 0]
    across, up = viewpoint.divisors
    too_narrow = shape * (height / up) / (width / across)
    growth = np.maximum([too_narrow, 1 / too_narrow], 1) ** equality
    extents += np.outer(spans * (growth - 1), [-0.5, 0.5])

    x, y = (
        Axis(_title(study, viewpoint.stage, side), (low, high))
        for side, (low, high) in enumerate(extents.tolist())
    )
    return Axes(x, y, None)


def _bounds(study: Study, viewpoint: Viewpoint) -> Floats:
    framed = framed_rows(study)
    return np.array([extent(values[framed]) for values in viewpoint.rows()])


def _margins(study: Study, axes: Axes, turned: float) -> Floats:
    """From each side of the cloud to that of its frame, in lengths of the cloud."""
    bounds = _bounds(study, Viewpoint(study, turned))
    margins: Floats = (np.array([axes.x.extent, axes.y.extent]) - bounds) / np.diff(bounds)
    return margins


def _title(study: Study, stage: Stage, side: int) -> Message:
    column = study.plan.style.shown(study.view.columns[side])
    component = component_name(study.view.components[side])
    match stage:
        case Stage.CENTRING:
            return message("Centring {column}", column=column)
        case Stage.SCALING:
            return message("Scaling {column}", column=column)
        case Stage.ROTATING:
            return message("Turning {column} to {component}", column=column, component=component)
        case Stage.WHITENING:
            return message("Whitening {component}", component=component)
