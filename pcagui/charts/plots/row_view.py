"""The row view: one row beside its reconstruction, as a profile or as images."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    Key,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    extent,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.column_marks import image_grid, with_colour_bars
from pcagui.charts.parts.found import with_found
from pcagui.charts.parts.profiles import DOT_SIZE, Profiles
from pcagui.core.scaling import Scale
from pcagui.study.study import Study
from pcagui.text.message import Text, message, plural

REBUILT = Marker(Tone.TEXT, Symbol.DIAMOND, hollow=True)


def row_chart(study: Study, position: int) -> Chart:
    fit = study.fit
    title = fit.dataset.row_title(int(fit.rows[position]))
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
        grid = with_found(image_grid(title, shape, pictures, caption), study)
        return replace(with_colour_bars(grid), id="row")

    profiles, names = Profiles.of(study), study.shown_names
    x, heights = profiles.x, profiles.heights(np.array([original, rebuilt]))
    marks: list[Mark] = [
        profiles.places.line(heights[0], Tone.MAIN, profiles.bold_width),
        profiles.places.line(heights[1], Tone.TEXT, width=1, dashed=profiles.is_short),
    ]
    if profiles.is_short:
        dot = study.plan.style.point_size or DOT_SIZE
        marks.append(Points(x, heights[0], [Marker(Tone.MAIN)], size=dot))
        marks.append(Points(x, heights[1], [REBUILT], size=dot))

    def describe(column: int) -> list[Text]:
        return [
            names[column],
            message("Original: {value:.6g}", value=float(original[column])),
            message("Rebuilt: {value:.6g}", value=float(rebuilt[column])),
        ]

    if fit.recipe.scale is Scale.NONE:
        caption = message("RMS error {error:.3g}", error=error)
    else:
        caption = message("RMS error {error:.3g}, before scaling", error=error)
    source = plural("Rebuilt from {count:,} component", "Rebuilt from {count:,} components", count)
    chart = Chart(
        title,
        profiles.x_axis,
        Axis(profiles.y_title, extent(heights, margin=0.1)),
        marks,
        legend=[
            Key(message("Original"), Marker(Tone.MAIN, Symbol.DASH)),
            Key(source, Marker(Tone.TEXT, Symbol.DASH, dashed=profiles.is_short)),
        ],
        caption=caption_of(profiles.remark, caption),
        targets=Targets(profiles.all_places.x, None, describe),
        id="row",
    )
    return with_found(chart, study)
