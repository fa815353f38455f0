"""The rows on two components: alone, or with the variables as a biplot."""

from dataclasses import dataclass, replace

import numpy as np

from pcagui.charts.marks.chart import Arrows, Axis, Chart, Labels, Mark, extent, origin_lines
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    caption_of,
    with_share,
)
from pcagui.charts.parts.colouring import framed_rows
from pcagui.charts.parts.ellipses import group_ellipses
from pcagui.charts.parts.row_marks import row_labels, row_legend, row_marks, row_targets
from pcagui.core.basics import Floats, Indices
from pcagui.study.analysis import Analysis, Loadings
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, percent, shortened

MOST_ELONGATED = 6
"""Equal scales keep distances true, until they would flatten the cloud to a line."""
CROWDED_SHARE = 0.02


@dataclass(frozen=True, eq=False)
class Strongest:
    """The variables that get an arrow."""

    columns: Indices
    are_all: bool
    """Whether every variable that varies is among them."""
    are_peaks: bool
    """Whether their neighbours in a spectrum were passed over."""


def component_title(analysis: Analysis, index: int) -> Message:
    name, share = component_name(index), analysis.fit.model.ratios[index]
    if analysis.keeps(index):
        return with_share(name, share)
    return message("{name} ({share}, not kept)", name=name, share=percent(share))


def scores_chart(study: Study, *, always_equal: bool = False) -> Chart:
    analysis = study.analysis
    across, up = study.view.components
    one_component = len(study.fit.model) == 1
    x = analysis.scores(across)
    y = study.fit.row_numbers if one_component else analysis.scores(up)
    ellipses, about_ellipses = ([], None) if one_component else group_ellipses(study, x, y)
    framed = framed_rows(study)
    x_axis = Axis(
        component_title(analysis, across), extent(x[framed], *(each.x for each in ellipses))
    )
    y_title = message("Row") if one_component else component_title(analysis, up)
    y_axis = Axis(y_title, extent(y[framed], *(each.y for each in ellipses)))
    elongation = np.ptp(x_axis.extent) / np.ptp(y_axis.extent)
    equal = always_equal or (not one_component and 1 / MOST_ELONGATED < elongation < MOST_ELONGATED)
    caption = caption_of(
        message("Whitened.") if analysis.cut.whiten else None,
        about_ellipses,
        None if equal or one_component else message("The two scales differ."),
    )
    names = component_name(across), None if one_component else component_name(up)
    return Chart(
        message("Scores"),
        x_axis,
        y_axis,
        [
            origin_lines(x_axis, y_axis),
            *ellipses,
            *row_marks(study, x, y),
            *row_labels(study, x, y),
        ],
        legend=row_legend(study),
        caption=caption,
        aspect=1 if equal else None,
        targets=row_targets(study, x, y, names),
        id="scores",
    )


def biplot_chart(study: Study) -> Chart:
    """The arrows are such that a row's shadow on one stands for its value of that variable."""
    require_plane(study)
    scores = scores_chart(study, always_equal=True)
    analysis = study.analysis
    kind = Loadings.SCALED if analysis.cut.whiten else Loadings.EIGENVECTORS
    loadings = analysis.loadings(kind, study.view.components)
    shown = strongest(study, analysis.loadings(Loadings.SCALED, study.view.components))
    chosen = shown.columns
    reach = np.abs([scores.x.extent, scores.y.extent]).max(axis=1)
    reach = np.maximum(reach, reach.max() / 2)
    with np.errstate(divide="ignore"):
        largest_zoom = np.min(reach / np.abs(loadings[chosen]).max(axis=0))
    zoom = _round_to_figures(0.8 * largest_zoom, 2)
    tips = zoom * loadings[chosen]
    arrows = named_arrows(tips, [study.dataset.feature_names[index] for index in chosen])
    room = 1.2 * tips
    return replace(
        scores,
        title=message("Biplot"),
        x=replace(scores.x, extent=extent(np.array(scores.x.extent), room[:, 0], margin=0)),
        y=replace(scores.y, extent=extent(np.array(scores.y.extent), room[:, 1], margin=0)),
        marks=[*scores.marks, *arrows],
        caption=caption_of(_about_arrows(study, shown, zoom), scores.caption),
        id="biplot",
    )


def _round_to_figures(number: float, figures: int) -> float:
    return float(f"{number:.{figures}g}")


def _about_arrows(study: Study, shown: Strongest, zoom: float) -> Message:
    if study.analysis.cut.whiten:
        length = message("eigenvectors × √λ × {zoom:g}", zoom=zoom)
    else:
        length = message("unit eigenvectors × {zoom:g}", zoom=zoom)
    count, total = len(shown.columns), len(study.dataset.analysed)
    if shown.are_all:
        return message("Arrows: {length}.", length=length)
    if shown.are_peaks:
        return plural(
            "Arrows: {length}, the {count} strongest peak of {total:,}.",
            "Arrows: {length}, the {count} strongest peaks of {total:,}.",
            count,
            length=length,
            total=total,
        )
    return plural(
        "Arrows: {length}, the {count} strongest of {total:,}.",
        "Arrows: {length}, the {count} strongest of {total:,}.",
        count,
        length=length,
        total=total,
    )


def require_plane(study: Study) -> None:
    if len(study.fit.model) < 2:
        raise InputError(message("This plot needs two components, and these data have only one."))
    if len(set(study.view.components)) < 2:
        raise InputError(message("Choose two different components."))


def strongest(study: Study, loadings: Floats) -> Strongest:
    """The variables with the longest rows of `loadings`.

    Neighbours in a spectrum say the same thing, so among many columns they are passed over.
    """
    lengths = np.linalg.norm(loadings / (np.abs(loadings).max() or 1), axis=1)
    lengths[study.fit.model.constant] = -1  # A negative length is never chosen.
    gap = int(CROWDED_SHARE * len(lengths)) if study.is_spectral else 0
    chosen: list[int] = []
    while len(chosen) < study.view.arrows and lengths.max() >= 0:
        best = int(np.argmax(lengths))
        chosen.append(best)
        lengths[max(0, best - gap) : best + gap + 1] = -1
    varying = int(np.sum(~study.fit.model.constant))
    return Strongest(np.array(chosen), are_all=len(chosen) == varying, are_peaks=gap > 0)


def named_arrows(tips: Floats, names: list[str]) -> list[Mark]:
    x, y = tips.T
    texts = [shortened(name, 32) for name in names]
    return [Arrows((0, 0), x, y, Tone.CONTRAST, 1.4), Labels(x, y, texts, away_from=(0, 0))]
