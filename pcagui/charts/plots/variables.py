"""What the components mean: the correlation circle, and the loadings."""

from collections.abc import Sequence
from dataclasses import replace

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
    signed,
    sorted_bars,
)
from pcagui.charts.plots.scores import (
    Strongest,
    component_title,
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
LOADING_NAMES = {
    Loadings.EIGENVECTORS: message("Unit eigenvector"),
    Loadings.SCALED: message("Eigenvector × √λ"),
    Loadings.CORRELATIONS: message("Correlation"),
}


def circle_chart(study: Study) -> Chart:
    require_plane(study)
    analysis, pair = study.analysis, study.view.components
    names = study.dataset.feature_names
    tips = analysis.loadings(Loadings.CORRELATIONS, pair)
    shown = strongest(study, tips)
    chosen = shown.columns
    x_axis, y_axis = (Axis(component_title(analysis, index), (-1.15, 1.15)) for index in pair)
    angles = np.linspace(0, 2 * np.pi, 181)
    marks: list[Mark] = [origin_lines(x_axis, y_axis)]
    marks.append(Line(np.cos(angles), np.sin(angles), Tone.MUTED, width=1))
    if not shown.are_all:
        marks.append(Points(tips[:, 0], tips[:, 1], [Marker(Tone.CONTRAST)], size=3, opacity=0.35))
    marks += named_arrows(tips[chosen], [names[index] for index in chosen])
    others = supplementary_correlations(study.fit, pair) if study.view.supplementary else {}
    if others:
        extra = np.array(list(others.values())) * analysis.signs[list(pair)]
        marks.append(Arrows((0, 0), extra[:, 0], extra[:, 1], Tone.MAIN, 1.4, dashed=True))
        texts = [shortened(name, 26) for name in others]
        marks.append(Labels(extra[:, 0], extra[:, 1], texts, Tone.MAIN, away_from=(0, 0)))
        names = [*names, *others]
        tips = np.vstack([tips, extra])

    def describe(index: int) -> list[Text]:
        correlations = (
            named_value(component_name(component), f"{correlation:.3f}")
            for component, correlation in zip(pair, tips[index], strict=True)
        )
        cos2 = message("cos²: {value:.3f}", value=float(np.sum(tips[index] ** 2)))
        return [shortened(names[index]), *correlations, cos2]

    keys = (message("Analysed"), Tone.CONTRAST), (message("Not analysed"), Tone.MAIN)
    return Chart(
        message("Correlation circle"),
        x_axis,
        y_axis,
        marks,
        legend=[Key(text, Marker(ink, Symbol.DASH)) for text, ink in keys] if others else (),
        caption=_about_arrows(shown, len(study.dataset.analysed)),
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
            len(shown.columns),
            total=total,
        )
    return plural(
        "Arrows: the {count} strongest of {total:,}.",
        "Arrows: the {count} strongest of {total:,}.",
        len(shown.columns),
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
    names, shape = study.dataset.feature_names, study.view.image_shape
    if study.loading_style is LoadingStyle.IMAGES and shape:
        caption = message("{meaning}: blue is positive, pink negative.", meaning=meaning)
        return image_grid(title, shape, list(map(signed, series)), caption)
    name, values = series[0]
    named_meaning = named_value(name, meaning)
    if study.loading_style is LoadingStyle.CURVES:
        return curves(
            title, names, meaning if len(series) > 1 else named_meaning, series, extra_lines
        )
    return sorted_bars(title, names, (named_meaning, values), study.view.arrows, extra_lines)
