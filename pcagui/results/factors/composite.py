"""One score for each row, from the kept components, and the ranking that it gives."""

from dataclasses import dataclass, replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress, block_rows, row_blocks
from pcagui.core.ranks import ranks_from_the_top
from pcagui.results.factors.components import Components, components_of
from pcagui.results.result_table import ResultTable, Sorting, rows_table
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, in_context, message
from pcagui.text.wording import listed, paragraph

TIED = 1e-12
"""Of the largest fitted score. Equal rows can differ by this much, through rounding."""
MOST_TERMS = 6


@dataclass(frozen=True, eq=False)
class Composite:
    scores: Floats
    ranks: Indices
    formula: Message


def composite_of(study: Study, progress: Progress) -> Composite:
    found, analysis = components_of(study, progress), study.analysis
    if found.turn is not None:
        weights = found.turn @ found.weights
    else:
        sizes = 1 if analysis.cut.whiten else study.fit.model.deviations[: analysis.count]
        weights = found.weights * sizes * analysis.signs[: analysis.count]
    scores, ranks = _ranked(study.fit, tuple(weights.tolist()), progress=progress)
    return Composite(scores, ranks, _formula(study, found))


@cache_last
def _ranked(fit: Fit, weights: tuple[float, ...], *, progress: Progress) -> tuple[Floats, Indices]:
    """The weights are those of the whitened, unflipped scores."""
    model, scores = fit.model.leading(len(weights)), np.empty(len(fit.values))
    size = block_rows(len(fit.names))
    for part in row_blocks(len(scores), size, in_context("in progress", "Ranking"), progress):
        scores[part] = model.scores(fit.values[part], whiten=True) @ np.array(weights)
    return scores, ranks_from_the_top(scores, TIED * float(np.abs(scores[fit.fitted]).max()))


def _formula(study: Study, found: Components) -> Message:
    pairs = zip(found.weights, found.names, strict=True)
    terms = [f"{weight:.3f}\N{NO-BREAK SPACE}{name}" for weight, name in pairs]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["…"]
    total = " + ".join(terms).replace("+ -", "− ")
    flipped = [found.names[index] for index in found.flipped]
    is_whitened = found.turn is None and study.plan.cut.whiten
    return paragraph(
        message("Score = {sum}.", sum=total),
        message("Whitened.") if is_whitened else None,
        message("Flipped: {components}.", components=listed(flipped[:MOST_TERMS], len(flipped)))
        if flipped
        else None,
        found.remark,
    )


def composite(study: Study, progress: Progress) -> ResultTable:
    found = composite_of(study, progress)
    values = np.column_stack([found.scores, found.ranks])
    remark = paragraph(
        found.formula,
        message(
            "The weights follow variance and not importance, and a high rank is good only if "
            "every component points the good way."
        ),
        None if study.fit.fitted.all() else message("Rows outside the fit are ranked too."),
    )
    table = rows_table(study.fit, ["score", "rank"], values.__getitem__)
    return replace(table, remark=remark, counts={"rank"}, usual_order=Sorting("rank", False))
