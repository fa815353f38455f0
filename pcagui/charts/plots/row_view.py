"""The row view: one row beside its reconstruction, as a profile or as images."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Key, Line, Mark, Marker, Points, Targets, extent
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.column_marks import image_grid, name_axis
from pcagui.charts.parts.row_marks import short_row_title
from pcagui.charts.plots.data_view import REBUILT
from pcagui.core.scaling import Scale
from pcagui.study.study import Study
from pcagui.text.message import Text, message, plural
from pcagui.text.wording import shortened

MOST_DOTS = 40
MOST_THICK_POINTS = 1000


def row_chart(study: Study, position: int) -> Chart:
    fit = study.fit
    title = short_row_title(fit, position)
    original, rebuilt = fit.values[position], study.analysis.rebuilt(position)
    count = study.analysis.count
    difference = original - rebuilt
    size = float(np.abs(difference).max())
    error = size * np.sqrt(np.mean((difference / (size or 1)) ** 2))
    is_exact = size <= 1e-12 * np.abs(original).max()
    error = 0.0 if is_exact else float(error)
    if shape := study.view.image_shape:
        low, high = extent(original, margin=0)
        pictures = [
            (message("Original"), original, (low, high)),
            (message("Rebuilt"), rebuilt, (low, high)),
            (message("Difference"), difference, ((low - high) / 2, (high - low) / 2)),
        ]
        caption = plural(
            "Rebuilt from {count:,} component. RMS error {error:.3g}",
            "Rebuilt from {count:,} components. RMS error {error:.3g}",
            count,
            error=error,
        )
        return replace(image_grid(title, shape, pictures, caption), id="row")

    names = fit.dataset.feature_names
    scaled = fit.recipe.scale is not Scale.NONE
    profiles = [fit.model.standardise(row) if scaled else row for row in (original, rebuilt)]
    x = np.arange(len(names), dtype=np.float64)
    marks: list[Mark] = [
        Line(x, profiles[0], Tone.MAIN, width=2.5 if len(x) <= MOST_THICK_POINTS else 1),
        Line(x, profiles[1], REBUILT.ink, width=1, dashed=len(x) <= MOST_DOTS),
    ]
    if len(x) <= MOST_DOTS:
        marks.append(Points(x, profiles[0], [Marker(Tone.MAIN)], size=9))
        marks.append(Points(x, profiles[1], [REBUILT], size=5))

    def describe(column: int) -> list[Text]:
        return [
            shortened(names[column]),
            message("Original: {value:.6g}", value=float(original[column])),
            message("Rebuilt: {value:.6g}", value=float(rebuilt[column])),
        ]

    if scaled:
        y_title: Text = message("Centred and scaled")
        caption = message("RMS error {error:.3g}, before scaling", error=error)
    else:
        y_title = fit.pipeline.label or message("Value")
        caption = message("RMS error {error:.3g}", error=error)
    source = plural("Rebuilt from {count:,} component", "Rebuilt from {count:,} components", count)
    return Chart(
        title,
        name_axis(names),
        Axis(y_title, extent(*profiles, margin=0.1)),
        marks,
        legend=[Key(message("Original"), Marker(Tone.MAIN)), Key(source, REBUILT)],
        caption=caption,
        targets=Targets(x, None, describe),
        id="row",
    )
