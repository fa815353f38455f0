"""The variances, and one component's loadings, with their bootstrap intervals."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Marker, Points, extent, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of, named_value
from pcagui.charts.parts.column_marks import curves, sorted_bars
from pcagui.charts.parts.column_places import column_places
from pcagui.charts.plots.retention import count_axis
from pcagui.core.bootstrap import Intervals
from pcagui.results.certainty import flipped_ends, warnings_about
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.study.view import LoadingStyle
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name

WHISKERS = message("Whiskers: 95% bootstrap intervals.")


def variance_intervals_chart(study: Study, found: Intervals) -> Chart:
    low, high = found.variances
    x, variances = np.arange(1.0, len(low) + 1), study.fit.model.variances[: len(low)]
    known = ~np.isnan(low)
    whiskers = segments(np.c_[x, low][known], np.c_[x, high][known])
    return Chart(
        message("Intervals of the variances"),
        count_axis(len(x), message("Component")),
        Axis(message("Variance (eigenvalue)"), extent(np.zeros(1), high[known], variances)),
        [
            Line(*whiskers, Tone.TEXT, 1.6, pairs=True),
            Points(x, variances, [Marker(Tone.MAIN)], size=9),
        ],
        caption=caption_of(WHISKERS, *warnings_about(study, found)),
        id="variance-intervals",
    )


def loading_intervals_chart(study: Study, found: Intervals) -> Chart:
    ends, component = flipped_ends(study, found), study.view.current
    name, title = component_name(component), message("Intervals of the loadings")
    if component >= ends.shape[1] or np.isnan(ends[0, component, 0]):
        raise InputError(
            message("{component} has no intervals. Choose an earlier one.", component=name)
        )
    low, high = ends[:, component]
    values = study.analysis.loadings(Loadings.EIGENVECTORS, [component])[:, 0]
    meaning = named_value(name, message("Unit eigenvector"))

    def interval(column: int) -> list[Text]:
        return [
            message(
                "From {low:.3g} to {high:.3g}", low=float(low[column]), high=float(high[column])
            )
        ]

    if study.loading_style is LoadingStyle.CURVES:
        places = column_places(study)
        chart = curves(title, places, meaning, [(name, values)], interval)
        chart = replace(
            chart,
            y=replace(chart.y, extent=extent(low, high, values)),
            marks=[*places.band(low, high, Tone.MAIN, 0.25), *chart.marks],
            caption=message("Band: 95% bootstrap intervals."),
        )
    else:
        series, most = (meaning, values), study.view.arrows
        chart = sorted_bars(title, study.shown_names, series, most, interval, intervals=(low, high))
        chart = replace(chart, caption=caption_of(WHISKERS, chart.caption))
    caption = caption_of(chart.caption, *warnings_about(study, found))
    return replace(chart, caption=caption, id="loading-intervals")
