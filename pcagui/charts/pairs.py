"""A grid of the leading components, each against each."""

from itertools import combinations

import numpy as np

from pcagui.charts.marks import Axis, Chart, Line, Mark, extent, segments
from pcagui.charts.palette import Tone
from pcagui.charts.rows import row_legend, row_marks, row_targets
from pcagui.core.basics import InputError
from pcagui.study.study import COMPONENTS_IN_VIEW, Study
from pcagui.study.wording import component_name, percent

MOST_ROWS = 200_000
CELL = 0.96
CORNERS = CELL * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def pairs_chart(study: Study) -> Chart:
    model, total = study.fit.model, len(study.fit.rows)
    count = min(COMPONENTS_IN_VIEW, len(model))
    if count < 2:
        raise InputError("Pairs need two components, and these data have only one.")
    rows, caption = np.arange(total), "Each component fills its own scale."
    if total > MOST_ROWS:
        rows = np.sort(np.random.default_rng(0).choice(total, MOST_ROWS, replace=False))
        caption += f" A sample of {MOST_ROWS:,} rows."
    places, zeros = [], []
    for index in range(count):
        scores = study.analysis.scores(index)[rows]
        low, high = extent(scores)
        places.append(CELL * (scores - low) / (high - low))
        zeros.append(CELL * -low / (high - low))

    marks: list[Mark] = []
    xs, ys = [], []
    for across, up in combinations(range(count), 2):
        corner = np.array([across, count - 1 - up])
        frame = segments(corner + CORNERS, corner + np.roll(CORNERS, 1, axis=0))
        starts, ends = ([[zeros[across], end], [end, zeros[up]]] for end in (0, CELL))
        marks.append(Line(*frame, Tone.FAINT, 1, pairs=True))
        cross = segments(corner + starts, corner + ends)
        marks.append(Line(*cross, Tone.FAINT, 1, pairs=True, opacity=0.4))
        xs.append(corner[0] + places[across])
        ys.append(corner[1] + places[up])
    x, y, positions = np.concatenate(xs), np.concatenate(ys), np.tile(rows, len(xs))

    def axis(components: range) -> Axis:
        names = (f"{component_name(i)} ({percent(model.ratios[i])})" for i in components)
        return Axis("", (-0.02, count - 1), [(p + CELL / 2, name) for p, name in enumerate(names)])

    return Chart(
        "Pairs",
        axis(range(count - 1)),
        axis(range(count - 1, 0, -1)),
        [*marks, *row_marks(study, x, y, positions)],
        legend=row_legend(study),
        caption=caption,
        targets=row_targets(study, x, y, positions=positions),
    )
