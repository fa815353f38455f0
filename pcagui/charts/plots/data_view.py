"""The data view: two columns, the principal axes, and each row's reconstruction."""

from collections.abc import Iterator

import numpy as np

from pcagui.charts.marks.chart import (
    Arrows,
    Axis,
    Chart,
    Key,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    extent,
    point_size,
    segments,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    caption_of,
)
from pcagui.charts.parts.colouring import colouring, framed_rows
from pcagui.charts.parts.row_marks import row_legend, row_marks, row_targets
from pcagui.core.basics import Floats
from pcagui.core.scaling import Scale
from pcagui.study.study import Study
from pcagui.study.view import Layer
from pcagui.text.message import Text, message
from pcagui.text.wording import component_name

ARROW_DEVIATIONS = 2
MOST_ARROWS = 3
MOST_SEGMENTS = 2000
REBUILT = Marker(Tone.TEXT)


def data_chart(study: Study) -> Chart:
    fit, view = study.fit, study.view
    pair = [fit.dataset.feature_names.index(name) for name in view.columns]
    x, y = (fit.values[:, column] for column in pair)
    one_column = fit.values.shape[1] == 1
    if one_column:
        y = fit.row_numbers
    shown = set(Layer) - view.hidden_layers
    marks: list[Mark] = []
    if shown & {Layer.REBUILT, Layer.RESIDUALS}:
        new_x, new_y = study.analysis.rebuilt_columns(pair)
        new_y = y if one_column else new_y
        old_x, old_y = x, y
        if (visible := colouring(study).shown) is not None:
            old_x, old_y, new_x, new_y = (each[visible] for each in (x, y, new_x, new_y))
        if Layer.RESIDUALS in shown and len(new_x):
            marks.append(_segments(old_x, old_y, new_x, new_y))
    if Layer.POINTS in shown:
        marks += row_marks(study, x, y)
    if Layer.REBUILT in shown:
        opacity = 0.75 if len(x) <= 500 else 0.45
        marks.append(Points(new_x, new_y, [REBUILT], None, 0.5 * point_size(len(x)), opacity))

    model = fit.model.linear
    mean = model.mean[pair]
    steps = model.components[:, pair] * model.divisor[pair] * model.deviations[:, None]
    steps *= ARROW_DEVIATIONS * study.analysis.signs[:, None]
    if one_column:
        mean[1], steps[:, 1] = y.mean(), 0
    if Layer.AXES in shown:
        marks += _arrows(study, mean, steps)

    # The frame allows for every arrow both ways, so that neither a flip nor a cut moves it.
    reach = np.abs(steps).max(axis=0) * np.array([[-1], [1]]) + mean
    legend = row_legend(study) if Layer.POINTS in shown else []
    if Layer.REBUILT in shown:
        legend.append(Key(message("Rebuilt"), REBUILT))
    framed = framed_rows(study)
    y_name = None if one_column else view.columns[1]
    return Chart(
        message("Data"),
        Axis(view.columns[0], extent(x[framed], reach[:, 0])),
        Axis(y_name or message("Row"), extent(y[framed], reach[:, 1])),
        marks,
        legend=legend,
        caption=_caption(study),
        aspect=None if one_column else float(model.divisor[pair[1]] / model.divisor[pair[0]]),
        targets=row_targets(study, x, y, (view.columns[0], y_name)),
        id="data",
    )


def _caption(study: Study) -> Text:
    fit, hidden = study.fit, study.view.hidden_layers
    remarks = []
    if Layer.AXES not in hidden:
        remarks.append(message("Arrows are {length} SD long.", length=ARROW_DEVIATIONS))
    if Layer.RESIDUALS not in hidden and len(fit.values) > MOST_SEGMENTS:
        remarks.append(message("Residuals: {shown:,} of the rows.", shown=MOST_SEGMENTS))
    if steps := fit.pipeline.label:
        remarks.append(message("After {steps}.", steps=steps))
    if fit.recipe.scale is not Scale.NONE:
        remarks.append(message("Proportions as scaled."))
    return caption_of(*remarks)


def _segments(x: Floats, y: Floats, new_x: Floats, new_y: Floats) -> Line:
    rows = np.linspace(0, len(x) - 1, min(len(x), MOST_SEGMENTS)).round().astype(np.intp)
    xs, ys = segments(np.c_[x[rows], y[rows]], np.c_[new_x[rows], new_y[rows]])
    return Line(xs, ys, Tone.MUTED, width=1, pairs=True, opacity=max(0.12, min(0.6, 200 / len(x))))


def _arrows(study: Study, mean: Floats, steps: Floats) -> Iterator[Mark]:
    """The leading components and the current one; dashed where they are not kept."""
    count = study.analysis.count
    leading = range(min(len(steps), max(2, min(count, MOST_ARROWS))))
    chosen = sorted({*leading, study.view.current})
    start = float(mean[0]), float(mean[1])
    for kept in False, True:
        tips = mean + steps[[index for index in chosen if (index < count) == kept]]
        if len(tips):
            yield Arrows(start, tips[:, 0], tips[:, 1], Tone.CONTRAST, 2.5, dashed=not kept)
    tips = mean + steps[chosen]
    yield Labels(tips[:, 0], tips[:, 1], list(map(component_name, chosen)), away_from=start)
