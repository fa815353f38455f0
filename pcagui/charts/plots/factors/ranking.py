"""The rows by their composite score, as bars."""

import numpy as np

from pcagui.charts.marks.chart import Axis, Bars, Chart, Mark, Targets, extent
from pcagui.charts.marks.palette import Tone
from pcagui.charts.parts.captions import caption_of, named_value
from pcagui.charts.parts.row_marks import short_row_title
from pcagui.core.basics import Progress
from pcagui.results.factors.composite import composite_of
from pcagui.study.study import Study
from pcagui.text.message import Text, message

TITLE, SCORE = message("Ranking"), message("Composite score")
MOST_BARS = 36
AT_EACH_END = 7
"""Of a longer ranking. So many names still fit a small figure."""


def ranking_chart(study: Study, progress: Progress) -> Chart:
    fit, found = study.fit, composite_of(study, progress)
    order = np.argsort(found.ranks, kind="stable")
    y, cut_short = -np.arange(min(len(order), MOST_BARS), dtype=np.float64), None
    if len(order) > MOST_BARS:
        cut_short = message(
            "The {shown} highest and {shown} lowest of {total:,}.",
            shown=AT_EACH_END,
            total=len(order),
        )
        order = np.append(order[:AT_EACH_END], order[-AT_EACH_END:])
        y = np.delete(y[: 2 * AT_EACH_END + 1], AT_EACH_END)
    y -= y[-1]
    ends, ranks, is_fitted = found.scores[order], found.ranks[order].tolist(), fit.fitted[order]
    marks: list[Mark] = [
        Bars(np.minimum(ends[of], 0), np.maximum(ends[of], 0), y[of] - 0.38, y[of] + 0.38, ink)
        for of, ink in (
            (is_fitted & (ends >= 0), Tone.MAIN),
            (is_fitted & (ends < 0), Tone.CONTRAST),
            (~is_fitted, Tone.FAINT),
        )
    ]
    names: dict[float, Text] = dict.fromkeys(np.arange(y[0] + 1).tolist(), "⋯")
    for place, rank, position in zip(y.tolist(), ranks, order.tolist(), strict=True):
        names[place] = message("{row} (#{rank:,})", rank=rank, row=short_row_title(fit, position))

    def describe(bar: int) -> list[Text]:
        return [names[y[bar]], named_value(SCORE, f"{ends[bar]:.4g}")]

    outside = None if is_fitted.all() else message("Grey: rows outside the fit.")
    return Chart(
        TITLE,
        Axis(SCORE, extent(ends, np.zeros(1))),
        Axis("", (-0.5, y[0] + 0.5), list(names.items())),
        marks,
        caption=caption_of(found.formula, cut_short, outside),
        targets=Targets(None, y, describe, order),
        id="ranking",
    )
