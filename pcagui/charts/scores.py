"""The scores view: the rows on two components."""

import numpy as np

from pcagui.charts.colouring import colouring
from pcagui.charts.marks import Axis, Chart, Line, Mark, extent
from pcagui.charts.palette import Tone
from pcagui.charts.rows import row_points, row_targets
from pcagui.study.analysis import Analysis
from pcagui.study.study import Study
from pcagui.study.wording import component_name, percent

MOST_ELONGATED = 6
"""Equal scales keep distances true, until they would flatten the cloud to a line."""


def component_title(analysis: Analysis, index: int) -> str:
    remark = "" if index < analysis.count else ", not kept"
    return f"{component_name(index)} ({percent(analysis.fit.model.ratios[index])}{remark})"


def scores_chart(study: Study) -> Chart:
    analysis = study.analysis
    across, up = study.view.components
    alone = len(study.fit.model) == 1
    x = analysis.scores(across)
    y = study.fit.row_numbers if alone else analysis.scores(up)
    x_axis = Axis(component_title(analysis, across), extent(x))
    y_axis = Axis("Row" if alone else component_title(analysis, up), extent(y))
    elongation = np.ptp(x_axis.extent) / np.ptp(y_axis.extent)
    equal = not alone and 1 / MOST_ELONGATED < elongation < MOST_ELONGATED
    captions = ["Whitened."] if analysis.cut.whiten else []
    if not (equal or alone):
        captions.append("The two scales differ.")
    names = component_name(across), None if alone else component_name(up)
    return Chart(
        "Scores",
        x_axis,
        y_axis,
        [origin_lines(x_axis, y_axis), row_points(study, x, y)],
        legend=colouring(study.fit, study.view.colour).legend,
        caption=" ".join(captions),
        aspect=1 if equal else None,
        targets=row_targets(study, x, y, names),
    )


def origin_lines(x_axis: Axis, y_axis: Axis) -> Mark:
    """A cross through zero, long enough to span the frame at any aspect."""
    wide, high = 30 * np.ptp(x_axis.extent), 30 * np.ptp(y_axis.extent)
    x, y = np.array([-wide, wide, 0, 0]), np.array([0, 0, -high, high])
    return Line(x, y, Tone.FAINT, width=1, pairs=True, opacity=0.7)
