"""The row view: one row beside its reconstruction, as a profile or as images."""

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Key, Line, Mark, Marker, Points, Targets, extent
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.column_marks import image_grid, name_axis
from pcagui.charts.plots.data_view import REBUILT
from pcagui.core.scaling import Scale
from pcagui.study.study import Study
from pcagui.text.old_wording import counted
from pcagui.text.wording import shortened

MOST_DOTS = 40
MOST_THICK_POINTS = 1000


def row_chart(study: Study, position: int) -> Chart:
    fit = study.fit
    title = shortened(str(fit.dataset.row_title(int(fit.rows[position]))))
    original, rebuilt = fit.values[position], study.analysis.rebuilt(position)
    source = f"Rebuilt from {counted(study.analysis.count, 'component')}"
    difference = original - rebuilt
    size = float(np.abs(difference).max())
    error = size * np.sqrt(np.mean((difference / (size or 1)) ** 2))
    exact = size <= 1e-12 * np.abs(original).max()
    caption = f"RMS error {0 if exact else error:.3g}"
    if shape := study.view.image_shape:
        low, high = extent(original, margin=0)
        pictures = [("Original", original, (low, high)), ("Rebuilt", rebuilt, (low, high))]
        pictures.append(("Difference", difference, ((low - high) / 2, (high - low) / 2)))
        return image_grid(title, shape, pictures, f"{source}. {caption}")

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

    def describe(column: int) -> str:
        values = f"Original: {original[column]:.6g}\nRebuilt: {rebuilt[column]:.6g}"
        return f"{shortened(names[column])}\n{values}"

    return Chart(
        title,
        name_axis(names),
        Axis(
            "Centred and scaled" if scaled else fit.recipe.transform or "Value",
            extent(*profiles, margin=0.1),
        ),
        marks,
        legend=[Key("Original", Marker(Tone.MAIN)), Key(source, REBUILT)],
        caption=f"{caption}, before scaling" if scaled else caption,
        targets=Targets(x, None, describe),
    )
