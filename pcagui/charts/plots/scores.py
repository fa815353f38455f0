"""The rows on two components: alone, or with the variables as a biplot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from pcagui.charts.marks.chart import (
    Arrows,
    Axis,
    Chart,
    Labels,
    Line,
    Mark,
    Points,
    extent,
    origin_lines,
)
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    caption_of,
    with_share,
)
from pcagui.charts.parts.colouring import framed_rows
from pcagui.charts.parts.found import found_columns
from pcagui.charts.parts.group_outlines import Outlines, group_outlines
from pcagui.charts.parts.row_marks import (
    about_names,
    row_labels,
    row_legend,
    row_marks,
    row_targets,
)
from pcagui.core.basics import Floats, Indices, Mask
from pcagui.study.analysis import Analysis, Loadings
from pcagui.study.study import Study
from pcagui.study.style import Scheme
from pcagui.study.view import MOST_ARROWS
from pcagui.text.message import Message, Text, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, percent

MOST_ELONGATED = 6
"""Equal scales keep distances true, until they would flatten the cloud to a line."""
CROWDED_SHARE = 0.02
TWINS = 0.22
"""The distance in the correlation circle under which two arrows could not be told apart."""
SHORTEST_ARROW, SHORTEST_IN_A_CROWD = 0.02, 0.2
"""Of the longest. Several short arrows are only a blot of heads."""
MOST_SHORT_ARROWS = 3
FADED_ROWS = 0.6
"""Of their usual opacity."""
DENSE_CLOUD = 1000


@dataclass(frozen=True, eq=False)
class Strongest:
    """The variables that get an arrow."""

    columns: Indices
    count: int
    """The rest of the columns are there because Find marks them."""
    are_all: bool
    """Whether every variable that varies is among them."""
    are_peaks: bool
    """Whether their neighbours in a spectrum were passed over."""
    remark: Message | None = None


def component_title(analysis: Analysis, index: int) -> Message:
    name, share = component_name(index), analysis.fit.model.ratios[index]
    if analysis.keeps(index):
        return with_share(name, share)
    return message("{name} ({share})", name=name, share=_not_kept(percent(share)))


def component_axis(analysis: Analysis, index: int, extent: tuple[float, float]) -> Axis:
    share = percent(analysis.fit.model.ratios[index])
    title = component_title(analysis, index)
    standing = share if analysis.keeps(index) else _not_kept(share)
    return Axis(title, extent, subject=component_name(index), share=share, standing=standing)


def _not_kept(share: Text) -> Message:
    return message("{share}, not kept", share=share)


def scores_chart(study: Study, *, always_equal: bool = False) -> Chart:
    analysis = study.analysis
    across, up = study.view.components
    one_component = len(study.fit.model) == 1
    x = analysis.scores(across)
    y = study.fit.row_numbers if one_component else analysis.scores(up)
    outlines = Outlines() if one_component else group_outlines(study, x, y)
    framed = framed_rows(study)
    x_axis = component_axis(
        analysis, across, extent(x[framed], *(each.x for each in outlines.below))
    )
    y_extent = extent(y[framed], *(each.y for each in outlines.below))
    if one_component:
        y_axis = Axis(message("Row"), y_extent)
    else:
        y_axis = component_axis(analysis, up, y_extent)
    elongation = np.ptp(x_axis.extent) / np.ptp(y_axis.extent)
    equal = always_equal or (not one_component and 1 / MOST_ELONGATED < elongation < MOST_ELONGATED)
    caption = caption_of(
        message("Whitened.") if analysis.cut.whiten else None,
        outlines.caption,
        about_names(study),
        None if equal or one_component else message("The two scales differ."),
    )
    names = component_name(across), None if one_component else component_name(up)
    return Chart(
        message("Scores"),
        x_axis,
        y_axis,
        [
            origin_lines(x_axis, y_axis),
            *outlines.below,
            *row_marks(study, x, y),
            *outlines.above,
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
    shown = strongest(study)
    chosen = shown.columns
    reach = np.abs([scores.x.extent, scores.y.extent]).max(axis=1)
    reach = np.maximum(reach, reach.max() / 2)
    with np.errstate(divide="ignore"):
        largest_zoom = np.min(reach / np.abs(loadings[chosen]).max(axis=0))
    zoom = _round_to_figures(0.8 * largest_zoom, 2)
    tips = zoom * loadings[chosen]
    is_drawn = _long_enough(np.hypot(*tips.T)) | np.isin(chosen, found_columns(study))
    arrows = named_arrows(study, chosen[is_drawn], tips[is_drawn], Tone.CONTRAST)
    if any(isinstance(mark, Labels) for mark in scores.marks):
        # In grey, nothing else would tell the name of a variable from that of a row.
        arrows = [replace(m, italic=True) if isinstance(m, Labels) else m for m in arrows]
    too_short = None
    if count := int(np.sum(~is_drawn)):
        too_short = message("Too short to draw: {arrows}.", arrows=count)
    room = 1.2 * tips
    return replace(
        scores,
        title=message("Biplot"),
        x=replace(scores.x, extent=extent(np.array(scores.x.extent), room[:, 0], margin=0)),
        y=replace(scores.y, extent=extent(np.array(scores.y.extent), room[:, 1], margin=0)),
        marks=[*_behind_arrows(study, scores.marks), *arrows],
        caption=caption_of(
            _about_arrows(study, shown, zoom), shown.remark, too_short, scores.caption
        ),
        id="biplot",
    )


def _behind_arrows(study: Study, marks: Sequence[Mark]) -> Sequence[Mark]:
    """In grey or in a dense cloud, the rows step back, or the arrows would be lost among them."""
    if study.plan.style.palette is not Scheme.GREY and len(study.fit.rows) < DENSE_CLOUD:
        return marks
    return [
        replace(mark, opacity=FADED_ROWS * mark.opacity)
        if isinstance(mark, Points | Line)
        else mark
        for mark in marks
    ]


def _long_enough(lengths: Floats) -> Mask:
    shares = lengths / lengths.max()
    is_crowded = np.sum(shares < SHORTEST_IN_A_CROWD) > MOST_SHORT_ARROWS
    return np.asarray(shares >= (SHORTEST_IN_A_CROWD if is_crowded else SHORTEST_ARROW))


def _round_to_figures(number: float, figures: int) -> float:
    return float(f"{number:.{figures}g}")


def _about_arrows(study: Study, shown: Strongest, zoom: float) -> Message:
    if study.analysis.cut.whiten:
        length = message("eigenvectors × √λ × {zoom:g}", zoom=zoom)
    else:
        length = message("unit eigenvectors × {zoom:g}", zoom=zoom)
    count, total = shown.count, len(study.fit.names)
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


def strongest(study: Study) -> Strongest:
    """The variables that put the most variance into the plane on show, and any that Find marks.

    Neighbours in a spectrum say the same thing, so they are passed over. So, among many
    columns, is one whose arrow would lie on that of a stronger one.
    """
    loadings = study.analysis.loadings(Loadings.SCALED, study.view.components)
    lengths = np.linalg.norm(loadings / (np.abs(loadings).max() or 1), axis=1)
    lengths[study.fit.model.constant] = -1  # A negative length is never chosen.
    gap = int(CROWDED_SHARE * len(lengths)) if study.is_spectral else 0
    is_wide = len(lengths) > MOST_ARROWS
    tips = study.analysis.loadings(Loadings.CORRELATIONS, study.view.components)
    chosen: list[int] = []
    while len(chosen) < study.view.arrows and lengths.max() >= 0:
        best = int(np.argmax(lengths))
        chosen.append(best)
        lengths[max(0, best - gap) : best + gap + 1] = -1
        if is_wide:
            lengths[np.hypot(*(tips - tips[best]).T) < TWINS] = -1
    varying = int(np.sum(~study.fit.model.constant))
    remark = message("Near twins are passed over.") if is_wide else None
    found = [column for column in found_columns(study) if column not in chosen]
    return Strongest(np.array(chosen + found), len(chosen), len(chosen) == varying, gap > 0, remark)


def named_arrows(
    study: Study, columns: Indices, tips: Floats, lettering: Tone = Tone.TEXT
) -> list[Mark]:
    """While Find marks some of the variables, the others step back."""
    names = [study.fit.names[column] for column in columns]
    is_found = np.array([name in study.view.found_columns for name in names])
    layers = [(~is_found, Tone.CONTRAST, lettering, 1.4)]
    if is_found.any():
        layers = [(~is_found, Tone.FAINT, Tone.MUTED, 1.4), (is_found, Tone.CONTRAST, lettering, 3)]
    marks: list[Mark] = []
    for chosen, ink, text_ink, width in layers:
        x, y = tips[chosen].T
        ids = list(compress(names, chosen))
        texts = list(map(study.plan.style.shown, ids))
        marks.append(Arrows((0, 0), x, y, ink, width))
        marks.append(Labels(x, y, texts, text_ink, away_from=(0, 0), ids=ids))
    return marks
