"""A grid of the leading components, each against each."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from pcagui.charts.marks.chart import Axis, Chart, Line, Mark, Targets, extent, segments
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import (
    with_share,
)
from pcagui.charts.parts.drawn_rows import at_most
from pcagui.charts.parts.row_marks import row_legend, row_marks, row_targets
from pcagui.core.basics import Floats, Indices
from pcagui.study.plan import COMPONENTS_IN_VIEW
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, paragraph

MOST_ROWS = 200_000
CELL = 0.96
CORNERS = CELL * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def pairs_chart(study: Study) -> Chart:
    model, total = study.fit.model, len(study.fit.rows)
    count = min(COMPONENTS_IN_VIEW, len(model))
    if count < 2:
        raise InputError(message("Pairs need two components, and these data have only one."))
    rows = at_most(MOST_ROWS, np.arange(total))
    caption = message("Each component fills its own scale.")
    if total > MOST_ROWS:
        caption = paragraph(caption, message("A sample of {rows:,} rows is drawn.", rows=MOST_ROWS))
    limits = [extent(study.analysis.scores(index)) for index in range(count)]
    corners = {
        pair: np.array([pair[0], count - 1 - pair[1]]) for pair in combinations(range(count), 2)
    }

    def place(scores: Floats, index: int) -> Floats:
        return (scores - limits[index][0]) * (CELL / (limits[index][1] - limits[index][0]))

    def points(chosen: Indices) -> tuple[Floats, Floats, Indices]:
        places = [place(study.analysis.scores(index)[chosen], index) for index in range(count)]
        x, y = (
            np.concatenate([corner[side] + places[pair[side]] for pair, corner in corners.items()])
            for side in (0, 1)
        )
        return x, y, np.tile(chosen, len(corners))

    def targets(x: Floats, y: Floats, positions: Indices) -> Targets:
        return row_targets(study, x, y, positions=positions)

    marks: list[Mark] = []
    for pair, corner in corners.items():
        across, up = (place(np.zeros(1), index)[0] for index in pair)
        frame = segments(corner + CORNERS, corner + np.roll(CORNERS, 1, axis=0))
        starts, ends = ([[across, end], [end, up]] for end in (0, CELL))
        marks.append(Line(*frame, Tone.FAINT, 1, pairs=True))
        cross = segments(corner + starts, corner + ends)
        marks.append(Line(*cross, Tone.FAINT, 1, pairs=True, opacity=0.4))
    x, y, positions = points(rows)

    def axis(components: range) -> Axis:
        names = (with_share(component_name(i), model.ratios[i]) for i in components)
        return Axis("", (-0.02, count - 1), [(p + CELL / 2, name) for p, name in enumerate(names)])

    return Chart(
        message("Pairs"),
        axis(range(count - 1)),
        axis(range(count - 1, 0, -1)),
        [*marks, *row_marks(study, x, y, positions, shrink=0.8)],
        legend=row_legend(study),
        caption=caption,
        targets=replace(
            targets(x, y, positions), unsampled=lambda: targets(*points(np.arange(total)))
        ),
        id="pairs",
    )
