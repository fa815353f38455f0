"""The probe's marker, and the row, curve or image that its place stands for."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Chart,
    Key,
    Labels,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    extent,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of
from pcagui.charts.parts.column_marks import image_grid
from pcagui.charts.parts.found import with_found
from pcagui.charts.parts.profiles import DOT_SIZE, Profiles
from pcagui.core.basics import Floats
from pcagui.core.scaling import Scale
from pcagui.results.probe import plane_steps, probe_place, probed_row
from pcagui.results.subsample import fitted_sample
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, Text, message
from pcagui.text.wording import component_name

PROBE_INK = Tone.CONTRAST
BEYOND_THE_ROWS = 1.3
"""The frame holds every place up to this many times as far out as the farthest row."""
MOST_WRITTEN = 15
LEVEL_CELLS = 100_000


def probe_marker(x: Floats, y: Floats) -> list[Mark]:
    return [
        Points(x, y, [Marker(PROBE_INK)], size=26, opacity=0.25),
        Points(x, y, [Marker(PROBE_INK, hollow=True)], size=26),
        Points(x, y, [Marker(Tone.TEXT, Symbol.CROSS)], size=13),
    ]


def with_probe(scores: Chart, study: Study) -> Chart:
    if study.view.probe is None:
        return scores
    x, y = probe_place(study)[:, None]
    marks = [*scores.marks, *probe_marker(x, y)]
    return replace(scores, marks=marks, hint=message("Drag or click to move the probe."))


def probe_chart(study: Study) -> Chart:
    """Beside the mean, on a frame that holds still while the probe moves."""
    row, shape = probed_row(study), study.view.image_shape
    chart = _images(study, row, shape) if shape else _profile(study, row)
    return with_found(replace(chart, id="probe"), study)


@cache_last
def usual_levels(fit: Fit) -> tuple[float, float]:
    """The range of the cells, judged by a sample of the rows."""
    return extent(fit.values[fitted_sample(fit, LEVEL_CELLS)], margin=0)


def _title(study: Study) -> Message:
    across, up = map(component_name, study.view.components)
    x, y = probe_place(study).tolist()
    return message("Probe at {across} {x:z.3g}, {up} {y:z.3g}", across=across, x=x, up=up, y=y)


def _images(study: Study, row: Floats, shape: tuple[int, int]) -> Chart:
    mean = study.fit.model.mean
    low, high = usual_levels(study.fit)
    pictures = [
        (message("Mean"), mean, (low, high)),
        (message("Probe"), row, (low, high)),
        (message("Difference"), row - mean, (low - high, high - low)),
    ]
    return image_grid(_title(study), shape, pictures, "")


def _profile(study: Study, row: Floats) -> Chart:
    fit, profiles, names = study.fit, Profiles.of(study), study.shown_names
    x, mean = profiles.x, fit.model.mean
    heights = profiles.heights(row)
    reach = BEYOND_THE_ROWS * _farthest(fit, study.view.components) @ np.abs(plane_steps(study))
    low, high = extent(profiles.heights(np.array([mean - reach, mean + reach])), margin=0.1)
    # Far outside the cloud, the frame gives way, so that the curve is not cut off.
    low, high = min(low, float(heights.min())), max(high, float(heights.max()))
    marks: list[Mark] = [
        profiles.places.line(heights, PROBE_INK, profiles.bold_width),
        profiles.places.line(profiles.heights(mean), Tone.MUTED, width=1, dashed=profiles.is_short),
    ]
    if profiles.is_short:
        marks.append(
            Points(x, heights, [Marker(PROBE_INK)], size=study.plan.style.point_size or DOT_SIZE)
        )
    units = None
    if len(x) <= MOST_WRITTEN:
        far_below = 0, low - 1000 * (high - low)
        texts = [_figures(value) for value in row]
        marks.append(Labels(x, heights, texts, away_from=far_below, scale=0.85))
        if fit.recipe.scale is not Scale.NONE:
            units = message("The values are written as before scaling.")

    def describe(column: int) -> list[Text]:
        return [
            names[column],
            message("Probe: {value:.6g}", value=float(row[column])),
            message("Mean: {value:.6g}", value=float(mean[column])),
        ]

    return Chart(
        _title(study),
        profiles.x_axis,
        Axis(profiles.y_title, (low, high)),
        marks,
        legend=[
            Key(message("Probe"), Marker(PROBE_INK, Symbol.DASH)),
            Key(message("Mean"), Marker(Tone.MUTED, Symbol.DASH, dashed=profiles.is_short)),
        ],
        caption=caption_of(units, profiles.remark),
        targets=Targets(profiles.all_places.x, None, describe),
    )


def _figures(value: float) -> str:
    return f"{value:.0f}" if 1000 <= abs(value) < 1e6 else f"{value:z.3g}"


@cache_last
def _farthest(fit: Fit, components: tuple[int, int]) -> Floats:
    """Of any row on each component, in standard deviations."""
    return np.array([np.abs(fit.whitened.on(index)).max() for index in components], np.float64)
