"""The rows on two components: alone, or with the variables as a biplot."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Arrows, Axis, Chart, Labels, Mark, extent, origin_lines
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.colouring import framed_rows
from pcagui.charts.parts.row_marks import (
    group_ellipses,
    row_labels,
    row_legend,
    row_marks,
    row_targets,
)
from pcagui.core.basics import Floats, Indices
from pcagui.study.analysis import Analysis, Loadings
from pcagui.study.study import Study
from pcagui.text.notes import InputError
from pcagui.text.old_wording import percent
from pcagui.text.wording import component_name, shortened

MOST_ELONGATED = 6
"""Equal scales keep distances true, until they would flatten the cloud to a line."""
CROWDED_SHARE = 0.02


def component_title(analysis: Analysis, index: int) -> str:
    remark = "" if index < analysis.count else ", not kept"
    return f"{component_name(index)} ({percent(analysis.fit.model.ratios[index])}{remark})"


def scores_chart(study: Study, *, always_equal: bool = False) -> Chart:
    analysis = study.analysis
    across, up = study.view.components
    alone = len(study.fit.model) == 1
    x = analysis.scores(across)
    y = study.fit.row_numbers if alone else analysis.scores(up)
    ellipses, about_ellipses = ([], "") if alone else group_ellipses(study, x, y)
    framed = framed_rows(study)
    x_axis = Axis(
        component_title(analysis, across), extent(x[framed], *(each.x for each in ellipses))
    )
    y_title = "Row" if alone else component_title(analysis, up)
    y_axis = Axis(y_title, extent(y[framed], *(each.y for each in ellipses)))
    elongation = np.ptp(x_axis.extent) / np.ptp(y_axis.extent)
    equal = always_equal or (not alone and 1 / MOST_ELONGATED < elongation < MOST_ELONGATED)
    captions = ["Whitened." * analysis.cut.whiten, about_ellipses]
    if not (equal or alone):
        captions.append("The two scales differ.")
    names = component_name(across), None if alone else component_name(up)
    return Chart(
        "Scores",
        x_axis,
        y_axis,
        [
            origin_lines(x_axis, y_axis),
            *ellipses,
            *row_marks(study, x, y),
            *row_labels(study, x, y),
        ],
        legend=row_legend(study),
        caption=" ".join(filter(None, captions)),
        aspect=1 if equal else None,
        targets=row_targets(study, x, y, names),
    )


def biplot_chart(study: Study) -> Chart:
    """The arrows are such that a row's shadow on one stands for its value of that variable."""
    require_plane(study)
    scores, analysis = scores_chart(study, always_equal=True), study.analysis
    kind = Loadings.SCALED if analysis.cut.whiten else Loadings.EIGENVECTORS
    loadings = analysis.loadings(kind, study.view.components)
    chosen, about_choice = strongest(
        study, analysis.loadings(Loadings.SCALED, study.view.components)
    )
    reach = np.abs([scores.x.extent, scores.y.extent]).max(axis=1)
    reach = np.maximum(reach, reach.max() / 2)
    with np.errstate(divide="ignore"):
        zoom = float(f"{0.8 * np.min(reach / np.abs(loadings[chosen]).max(axis=0)):.2g}")
    tips = zoom * loadings[chosen]
    arrows = named_arrows(tips, [study.dataset.feature_names[index] for index in chosen])
    meaning = "eigenvectors × √λ" if analysis.cut.whiten else "unit eigenvectors"
    room = 1.2 * tips
    return replace(
        scores,
        title="Biplot",
        x=replace(scores.x, extent=extent(np.array(scores.x.extent), room[:, 0], margin=0)),
        y=replace(scores.y, extent=extent(np.array(scores.y.extent), room[:, 1], margin=0)),
        marks=[*scores.marks, *arrows],
        caption=f"Arrows: {meaning} × {zoom:g}{about_choice}. {scores.caption}".strip(),
    )


def require_plane(study: Study) -> None:
    if len(study.fit.model) < 2:
        raise InputError("This plot needs two components, and these data have only one.")
    if len(set(study.view.components)) < 2:
        raise InputError("Choose two different components.")


def strongest(study: Study, loadings: Floats) -> tuple[Indices, str]:
    """The variables with the longest rows of `loadings`, and a phrase if they are not all.

    Neighbours in a spectrum say the same thing, so among many columns they are passed over.
    """
    lengths = np.linalg.norm(loadings / (np.abs(loadings).max() or 1), axis=1)
    lengths[study.fit.model.constant] = -1
    gap = int(CROWDED_SHARE * len(lengths)) if study.is_spectral else 0
    chosen: list[int] = []
    while len(chosen) < study.view.arrows and lengths.max() >= 0:
        chosen.append(best := int(np.argmax(lengths)))
        lengths[max(0, best - gap) : best + gap + 1] = -1
    if len(chosen) == np.sum(~study.fit.model.constant):
        return np.array(chosen), ""
    which = "strongest peaks" if gap else "strongest"
    return np.array(chosen), f", the {len(chosen)} {which} of {len(lengths):,}"


def named_arrows(tips: Floats, names: list[str]) -> list[Mark]:
    x, y = tips.T
    texts = [shortened(name, 32) for name in names]
    return [Arrows((0, 0), x, y, Tone.CONTRAST, 1.4), Labels(x, y, texts, away_from=(0, 0))]
