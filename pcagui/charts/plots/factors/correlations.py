"""The correlations between the columns, as a heat map."""

from dataclasses import replace

import numpy as np

from pcagui.charts.marks.chart import Chart
from pcagui.charts.parts.captions import caption_of, written
from pcagui.charts.parts.heat_map import heat_map, with_colour_bar
from pcagui.core.basics import Progress
from pcagui.results.factors.adequacy import about_constants, correlations_of, varying_columns
from pcagui.study.study import Study
from pcagui.text.message import Text, message
from pcagui.text.wording import shortened

TITLE = message("Correlation matrix")
MOST_MAPPED = 200
MOST_NUMBERED = 6
"""With more columns than this, a number no longer fits a cell of a small figure."""


def correlation_chart(study: Study, progress: Progress) -> Chart:
    columns, sampled = varying_columns(study.fit), None
    if len(columns) > MOST_MAPPED:
        sampled = message(
            "{shown} of the {total:,} columns, evenly spaced.",
            shown=MOST_MAPPED,
            total=len(columns),
        )
        columns = columns[np.linspace(0, len(columns) - 1, MOST_MAPPED).round().astype(np.intp)]
    values, all_names = correlations_of(study.fit, columns, progress), study.shown_names
    names = [all_names[column] for column in columns]

    def describe(row: int, column: int) -> list[Text]:
        return [
            shortened(names[row]),
            shortened(names[column]),
            written(values[row, column], ".3f"),
        ]

    is_numbered = len(names) <= MOST_NUMBERED
    texts = [[written(value, ".2f") for value in line] for line in values] if is_numbered else ()
    chart = heat_map(TITLE, values, names, names, describe, texts)
    caption = caption_of(message("Pearson’s correlations."), sampled, about_constants(study.fit))
    chart = replace(chart, caption=caption, id="correlation-matrix")
    return chart if is_numbered else with_colour_bar(chart, message("Correlation"))
