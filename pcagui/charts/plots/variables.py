"""What the components mean: the correlation circle, and the loadings."""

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
from pcagui.charts.parts.column_marks import (
    More,
    Series,
    curves,
    image_grid,
    no_more,
    signed,
    sorted_bars,
)
from pcagui.charts.plots.scores import component_title, named_arrows, require_plane, strongest
from pcagui.core.basics import Floats
from pcagui.results.rotation import rotated_name
from pcagui.results.supplementary import supplementary_correlations
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.study.view import LoadingStyle
from pcagui.text.old_wording import percent
from pcagui.text.wording import component_name, shortened

SERIES_SHOWN = {LoadingStyle.BARS: 1, LoadingStyle.CURVES: 3, LoadingStyle.IMAGES: 8}
LOADING_NAMES = {
    Loadings.EIGENVECTORS: "Unit eigenvector",
    Loadings.SCALED: "Eigenvector × √λ",
    Loadings.CORRELATIONS: "Correlation",
}
VARIMAX = "Varimax of eigenvector × √λ"


def circle_chart(study: Study) -> Chart:
    require_plane(study)
    analysis, pair = study.analysis, study.view.components
    names, tips = study.dataset.feature_names, analysis.loadings(Loadings.CORRELATIONS, pair)
    chosen, about_choice = strongest(study, tips)
    x_axis, y_axis = (Axis(component_title(analysis, index), (-1.15, 1.15)) for index in pair)
    angles = np.linspace(0, 2 * np.pi, 181)
    marks: list[Mark] = [origin_lines(x_axis, y_axis)]
    marks.append(Line(np.cos(angles), np.sin(angles), Tone.MUTED, width=1))
    if about_choice:
        marks.append(Points(tips[:, 0], tips[:, 1], [Marker(Tone.CONTRAST)], size=3, opacity=0.35))
    marks += named_arrows(tips[chosen], [names[index] for index in chosen])
    others = supplementary_correlations(study.fit, pair) if study.view.supplementary else {}
    if others:
        extra = np.array(list(others.values())) * analysis.signs[list(pair)]
        marks.append(Arrows((0, 0), extra[:, 0], extra[:, 1], Tone.MAIN, 1.4, dashed=True))
        texts = [shortened(name, 26) for name in others]
        marks.append(Labels(extra[:, 0], extra[:, 1], texts, Tone.MAIN, away_from=(0, 0)))
        names, tips = [*names, *others], np.vstack([tips, extra])

    def describe(index: int) -> str:
        facts = (f"{component_name(c)}: {r:.3f}" for c, r in zip(pair, tips[index], strict=True))
        return "\n".join([shortened(names[index]), *facts, f"cos²: {np.sum(tips[index] ** 2):.3f}"])

    keys = ("Analysed", Tone.CONTRAST), ("Not analysed", Tone.MAIN)
    return Chart(
        "Correlation circle",
        x_axis,
        y_axis,
        marks,
        legend=[Key(text, Marker(ink, Symbol.DASH)) for text, ink in keys] if others else (),
        caption=about_choice and f"Arrows{about_choice.replace(',', ':', 1)}.",
        aspect=1,
        targets=Targets(tips[:, 0], tips[:, 1], describe),
    )


def loadings_chart(study: Study, kind: Loadings) -> Chart:
    shown = _from_current(study, len(study.fit.model))
    values = study.analysis.loadings(kind, shown).T
    series = [(component_name(index), each) for index, each in zip(shown, values, strict=True)]
    return by_variable(study, "Loadings", LOADING_NAMES[kind], series)


def varimax_chart(study: Study, rotated: tuple[Floats, str]) -> Chart:
    loadings, remark = rotated
    model = study.fit.model
    shares = np.sum((loadings / model.deviations[0]) ** 2, axis=0) * model.ratios[0]
    shown = _from_current(study, len(shares))
    series = [(f"{rotated_name(i)} ({percent(shares[i])})", loadings[:, i]) for i in shown]
    chart = by_variable(study, "Varimax", VARIMAX, series)
    return replace(chart, caption=f"{chart.caption} {remark}".strip())


def _from_current(study: Study, count: int) -> range:
    first = min(study.view.current, count - 1)
    return range(first, min(count, first + SERIES_SHOWN[study.loading_style]))


def by_variable(
    study: Study, title: str, meaning: str, series: list[Series], more: More = no_more
) -> Chart:
    """In the style that suits the columns."""
    names, shape = study.dataset.feature_names, study.view.image_shape
    if study.loading_style is LoadingStyle.IMAGES and shape:
        caption = f"{meaning}: blue is positive, pink negative."
        return image_grid(title, shape, list(map(signed, series)), caption)
    name, values = series[0]
    if study.loading_style is LoadingStyle.CURVES:
        return curves(title, names, meaning if series[1:] else f"{name}: {meaning}", series, more)
    return sorted_bars(title, names, (f"{name}: {meaning}", values), study.view.arrows, more)
