"""The variance view: a bar for each component, the cumulative curve and the threshold."""

import numpy as np

from pcagui.charts.marks.chart import (
    Axis,
    Bars,
    Chart,
    Key,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    Threshold,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    named_value,
)
from pcagui.core.basics import Floats
from pcagui.study.study import Study
from pcagui.text.message import Text, in_context, message, plural
from pcagui.text.wording import component_name, percent

MOST_ON_A_LINEAR_AXIS = 70
SHORTEST_FIRST_BAR = 25
"""In percent. Below it, the bars are magnified and get a scale of their own."""
LEAST_THRESHOLD = 0.1


def scree_chart(study: Study) -> Chart:
    analysis, model = study.analysis, study.fit.model
    count = analysis.count
    shares = 100 * model.ratios
    cumulative = np.minimum(np.cumsum(shares), 100)
    numbers = np.arange(1.0, len(model) + 1)
    # An iterative solver adds bars during a drag, and the axis must hold still for them.
    logarithmic = model.most_components > MOST_ON_A_LINEAR_AXIS

    def place(number: Floats) -> Floats:
        return np.log10(number) if logarithmic else number

    half = np.where(numbers <= 30, 0.4, 0.5) if logarithmic else 0.4
    left, right, x = place(numbers - half), place(numbers + half), place(numbers)
    if logarithmic:
        left[0] = -right[0]
    zoom = _magnification(float(shares[0]))
    marks: list[Mark] = [
        Bars(left[part], right[part], np.zeros(len(x[part])), zoom * shares[part], ink)
        for part, ink in ((slice(count), Tone.MAIN), (slice(count, None), Tone.FAINT))
    ]
    dots = slice(None) if len(model) <= 30 else slice(count - 1, count)
    level = 100 * analysis.threshold
    middle = (x[0] + place(np.array(model.most_components))) / 2
    cut_is_on_the_right = bool(x[count - 1] > middle)
    marks += [
        Line(x[count - 1 :], cumulative[count - 1 :], Tone.MUTED, width=1),
        Line(x[:count], cumulative[:count], Tone.TEXT),
        Points(
            x[dots],
            cumulative[dots],
            [Marker(Tone.TEXT), Marker(Tone.MUTED, hollow=True)],
            (numbers[dots] > count).astype(np.intp),
            size=7,
        ),
        Threshold(
            level, percent(analysis.threshold), (LEAST_THRESHOLD, 100), left=cut_is_on_the_right
        ),
    ]

    def describe(index: int) -> list[Text]:
        return [
            named_value(component_name(index), percent(model.ratios[index])),
            message("Variance: {variance:.5g}", variance=float(model.variances[index])),
            message("Cumulative: {share}", share=percent(cumulative[index] / 100)),
            message("Click to keep {kept:,}", kept=index + 1),
        ]

    caption: Text = ""
    if not model.exhausted:
        caption = plural(
            "The first {count:,} is computed.", "The first {count:,} are computed.", len(model)
        )

    end = float(place(np.array(model.most_components + 0.6)))
    return Chart(
        in_context("scree plot", "Variance"),
        Axis(
            message("Component (log scale)") if logarithmic else message("Component"),
            (float(left[0]) - 0.05, end + 0.1) if logarithmic else (0.4, end),
            _ticks(model.most_components, logarithmic),
        ),
        Axis(message("Variance (%)") if zoom == 1 else message("Cumulative (%)"), (0, 109)),
        marks,
        legend=[
            Key(message("Kept"), Marker(Tone.MAIN, Symbol.SQUARE)),
            Key(message("Left out"), Marker(Tone.FAINT, Symbol.SQUARE)),
            Key(message("Cumulative"), Marker(Tone.TEXT, Symbol.DASH)),
        ],
        caption=caption,
        right=None if zoom == 1 else (message("Each bar (%)"), 1 / zoom),
        targets=Targets(x, None, describe),
        id="scree",
    )


def _magnification(first_share: float) -> int:
    if first_share >= SHORTEST_FIRST_BAR:
        return 1
    return max(zoom for zoom in _round_numbers(10**7) if zoom * first_share <= 90)


def _round_numbers(most: int) -> list[int]:
    numbers = (digit * 10**power for power in range(8) for digit in (1, 2, 5))
    return [number for number in numbers if number <= most]


def _ticks(most: int, logarithmic: bool) -> list[tuple[float, str]]:
    if logarithmic:
        return [(float(np.log10(number)), str(number)) for number in _round_numbers(most)]
    step = 1 if most <= 15 else 2 if most <= 30 else 5
    return [(number, str(number)) for number in range(step, most + 1, step)]
