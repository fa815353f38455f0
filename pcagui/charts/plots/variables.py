"""What the components mean: the correlation circle, and the loadings."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import (
    Arrows,
    Chart,
    Key,
    Labels,
    Line,
    Mark,
    Marker,
    Points,
    Symbol,
    Targets,
    origin_lines,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    caption_of,
    named_value,
    with_share,
)
from pcagui.charts.parts.column_marks import (
    ExtraLines,
    Series,
    curves,
    image_grid,
    no_extra_lines,
    sorted_bars,
    with_colour_bars,
)
from pcagui.charts.parts.column_places import column_places
from pcagui.charts.parts.found import found_columns, with_found
from pcagui.charts.plots.scores import (
    Strongest,
    component_axis,
    named_arrows,
    require_plane,
    strongest,
)
from pcagui.core.basics import Floats
from pcagui.results.rotation import rotated_name
from pcagui.results.supplementary import supplementary_correlations
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.study.view import LoadingStyle
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.wording import component_name, shortened

SERIES_SHOWN = {LoadingStyle.BARS: 1, LoadingStyle.CURVES: 3, LoadingStyle.IMAGES: 8}
CIRCLE_REACHES = 1.48, 1.15
"""Across and up. Names need more room beside the circle than above it."""
LOADING_NAMES = {
    Loadings.EIGENVECTORS: message("Unit eigenvector"),
    Loadings.SCALED: message("Eigenvector × √λ"),
    Loadings.CORRELATIONS: message("Correlation"),
}


def circle_chart(study: Study) -> Chart:
    require_plane(study)
    analysis, pair = study.analysis, study.view.components
    names = study.shown_names
    tips = analysis.loadings(Loadings.CORRELATIONS, pair)
    shown = strongest(study)
    chosen = shown.columns
    x_axis, y_axis = (
        component_axis(analysis, index, (-reach, reach))
        for index, reach in zip(pair, CIRCLE_REACHES, strict=True)
    )
    angles = np.linspace(0, 2 * np.pi, 181)
    marks: list[Mark] = [origin_lines(x_axis, y_axis)]
    marks.append(Line(np.cos(angles), np.sin(angles), Tone.MUTED, width=1))
    if not shown.are_all:
        marks.append(Points(tips[:, 0], tips[:, 1], [Marker(Tone.CONTRAST)], size=3, opacity=0.35))
    marks += named_arrows(study, chosen, tips[chosen])
    others = supplementary_correlations(study.fit, pair) if study.view.supplementary else {}
    if others:
        extra = np.array(list(others.values())) * analysis.signs[list(pair)]
        marks.append(Arrows((0, 0), extra[:, 0], extra[:, 1], Tone.MAIN, 1.4, dashed=True))
        texts = list(map(study.plan.style.shown, others))
        marks.append(Labels(extra[:, 0], extra[:, 1], texts, Tone.MAIN, (0, 0), ids=list(others)))
        names = [*names, *texts]
        tips = np.vstack([tips, extra])

    def describe(index: int) -> list[Text]:
        correlations = (
            named_value(component_name(component), f"{correlation:.3f}")
            for component, correlation in zip(pair, tips[index], strict=True)
        )
        cos2 = message("cos²: {value:.3f}", value=float(np.sum(tips[index] ** 2)))
        return [shortened(names[index]), *correlations, cos2]

    about_the_rest = (
        None if shown.are_all else caption_of(shown.remark, message("Dots: all of them."))
    )
    legend = [
        Key(message("Active variables"), Marker(Tone.CONTRAST, Symbol.DASH)),
        Key(message("Supplementary variables"), Marker(Tone.MAIN, Symbol.DASH, dashed=True)),
    ]
    return Chart(
        message("Correlation circle"),
        x_axis,
        y_axis,
        marks,
        legend=legend if others else (),
        caption=caption_of(_about_arrows(shown, len(study.fit.names)), about_the_rest),
        aspect=1,
        targets=Targets(tips[:, 0], tips[:, 1], describe),
        id="circle",
    )


def _about_arrows(shown: Strongest, total: int) -> Text:
    if shown.are_all:
        return ""
    if shown.are_peaks:
        return plural(
            "Arrows: the {count} strongest peak of {total:,}.",
            "Arrows: the {count} strongest peaks of {total:,}.",
            shown.count,
            total=total,
        )
    return plural(
        "Arrows: the {count} strongest of {total:,}.",
        "Arrows: the {count} strongest of {total:,}.",
        shown.count,
        total=total,
    )


def loadings_chart(study: Study, kind: Loadings) -> Chart:
    shown = _from_current(study, len(study.fit.model))
    values = study.analysis.loadings(kind, shown).T
    series = [(component_name(index), each) for index, each in zip(shown, values, strict=True)]
    chart = by_variable(study, message("Loadings"), LOADING_NAMES[kind], series)
    return replace(chart, id="loadings")


def varimax_chart(study: Study, rotated: tuple[Floats, Text | None]) -> Chart:
    loadings, remark = rotated
    model = study.fit.model
    shares = np.sum((loadings / model.deviations[0]) ** 2, axis=0) * model.ratios[0]
    shown = _from_current(study, len(shares))
    series = [(with_share(rotated_name(i), shares[i]), loadings[:, i]) for i in shown]
    chart = by_variable(study, message("Varimax"), message("Varimax of eigenvector × √λ"), series)
    return replace(chart, caption=caption_of(chart.caption, remark), id="varimax")


def _from_current(study: Study, count: int) -> range:
    first = min(study.view.current, count - 1)
    return range(first, min(count, first + SERIES_SHOWN[study.loading_style]))


def by_variable(
    study: Study,
    title: Text,
    meaning: Message,
    series: Sequence[Series],
    extra_lines: ExtraLines = no_extra_lines,
) -> Chart:
    """A value for each variable, as images, curves or bars: whichever suits the columns."""
    shape, style = study.view.image_shape, study.loading_style
    if style is LoadingStyle.IMAGES and shape:
        size = max(float(np.abs(values).max()) for _, values in series) or 1
        pictures = [(name, values, (-size, size)) for name, values in series]
        grid = image_grid(
            title, shape, pictures, message("Each pixel: {meaning}.", meaning=meaning)
        )
        return with_colour_bars(with_found(grid, study))
    names = study.shown_names
    name, values = series[0]
    named_meaning = named_value(name, meaning)
    # The component's name starts its title, in any language.
    subject = f"{meaning.id}:{len(series)}:{re.split('[^A-Z0-9]', str(name))[0]}"
    if style is LoadingStyle.CURVES:
        y_title = meaning if len(series) > 1 else named_meaning
        chart = curves(title, column_places(study), y_title, series, extra_lines)
        return with_found(replace(chart, y=replace(chart.y, subject=subject)), study)
    chart = sorted_bars(
        title, names, (named_meaning, values), study.view.arrows, extra_lines, found_columns(study)
    )
    return replace(chart, x=replace(chart.x, subject=subject))
