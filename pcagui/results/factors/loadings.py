"""The tables of a rotation, and the loadings as journals print them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.results.factors.adequacy import communalities_of
from pcagui.results.factors.components import components_of
from pcagui.results.result_table import ResultTable, Variables, rows_table, small_table
from pcagui.results.rotation import rotation_of
from pcagui.study.cut import Rotation
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.wording import paragraph

PRINTED_DECIMALS = 3


def is_oblique(study: Study) -> bool:
    return study.plan.cut.rotation in (Rotation.OBLIMIN, Rotation.PROMAX)


def _by_variable(
    study: Study, names: Sequence[str], values: Floats, remark: Message
) -> ResultTable:
    table = small_table("variable", study.fit.names, names, values)
    limit = float(np.abs(values).max())
    return replace(table, remark=remark, shade_limit=limit, variables=Variables.IN_ROWS)


def pattern(study: Study, progress: Progress) -> ResultTable:
    found = rotation_of(study, progress)
    remark = message(
        "The pattern is each rotated component’s weight in a variable, with the others held "
        "fixed; it is not the weight of the variable in the score."
    )
    return _by_variable(study, found.names, found.pattern, paragraph(remark, found.remark))


def structure(study: Study, progress: Progress) -> ResultTable:
    found = rotation_of(study, progress)
    remark = message(
        "The structure is each variable’s covariance with a rotated component, which is its "
        "correlation if standardised; it does not set apart what the components share."
    )
    return _by_variable(study, found.names, found.structure, paragraph(remark, found.remark))


def component_correlations(study: Study, progress: Progress) -> ResultTable:
    found = rotation_of(study, progress)
    remark = message(
        "Varimax keeps the components uncorrelated, so these zeros say nothing about the data."
    )
    if is_oblique(study):
        remark = message(
            "These are the correlations between the rotated scores; their size depends on the "
            "method of rotation as well as on the data."
        )
    table = small_table("component", found.names, found.names, found.correlations)
    return replace(table, remark=paragraph(remark, found.remark), shade_limit=1)


def rotated_variances(study: Study, progress: Progress) -> ResultTable:
    found = rotation_of(study, progress)
    cumulative = np.minimum(np.cumsum(found.shares), 1)
    values = np.column_stack([found.variances, found.shares, cumulative])
    remark = message(
        "A rotation shares out the kept variance afresh, and explains no more of it than before."
    )
    table = small_table("component", found.names, ["variance", "ratio", "cumulative ratio"], values)
    return replace(table, remark=paragraph(remark, found.remark))


def composite_weights(study: Study, progress: Progress) -> ResultTable:
    found = components_of(study, progress)
    values = np.column_stack([found.variances, found.weights])
    remark = message(
        "A component’s weight is its share of the kept variance, and not a judgement of how much "
        "it matters."
    )
    table = small_table("component", found.names, ["variance", "weight"], values)
    return replace(table, remark=paragraph(remark, found.remark))


def score_coefficients(study: Study, progress: Progress) -> ResultTable:
    model = study.fit.model.linear.leading(study.analysis.count)
    found, whitening = components_of(study, progress), model.components.T / model.deviations
    if found.turn is None:
        values = whitening * study.analysis.signs[: len(model)]
    else:
        values = whitening @ found.turn
    remark = message(
        "Times the centred, scaled table, these give scores of unit variance; they are not the "
        "loadings, by which a component is named."
    )
    return _by_variable(study, found.names, values + 0.0, paragraph(remark, found.remark))


def rotated_scores(study: Study, progress: Progress) -> ResultTable:
    fit, found = study.fit, rotation_of(study, progress)
    model = fit.model.leading(study.analysis.count)

    def values(part: slice | Indices) -> Floats:
        return model.scores(fit.values[part], whiten=True) @ found.turn

    remark = message(
        "A rotated score is in standard deviations from the mean of the fitted rows, and not on "
        "the scale of the variables."
    )
    return replace(rows_table(fit, found.names, values), remark=paragraph(remark, found.remark))


def sorted_loadings(study: Study, progress: Progress) -> ResultTable:
    """Each variable stands with the component that it loads on most. The variances close it."""
    communalities = communalities_of(study)
    found, smallest = components_of(study, progress), study.view.smallest_loading
    assert found.pattern is not None
    sizes = np.abs(found.pattern)
    order = np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))
    order = order[~study.fit.model.constant[order]]
    body = np.column_stack([np.where(sizes >= smallest, found.pattern, np.nan), communalities])
    foot = np.column_stack([[found.variances, 100 * found.shares], [np.nan, np.nan]])
    values = np.vstack([body[order], foot]).round(PRINTED_DECIMALS) + 0.0
    values[-2, :-1] = [_printed_variance(variance) for variance in found.variances]
    names = [*(study.fit.names[column] for column in order), "variance", "% of variance"]
    table = small_table("variable", names, [*found.names, "communality"], values)
    decimals = PRINTED_DECIMALS if np.all(np.abs(found.variances) >= 0.1) else None
    remark = paragraph(_table_note(study), found.remark)
    return replace(table, remark=remark, digits=12, usual_decimals=decimals)


def _printed_variance(variance: float) -> float:
    """It is in the data's own units, where three decimals could leave nothing."""
    return round(variance, PRINTED_DECIMALS) if variance >= 0.1 else float(f"{variance:.3g}")


def _table_note(study: Study) -> Message:
    kind = {
        None: message("Unrotated loadings, as correlations."),
        Rotation.VARIMAX: message("Loadings after varimax rotation, as correlations."),
        Rotation.OBLIMIN: message("Standardised pattern after oblimin rotation."),
        Rotation.PROMAX: message("Standardised pattern after promax rotation."),
    }[study.plan.cut.rotation]
    if not (smallest := study.view.smallest_loading):
        return kind
    blanks = message("A blank is below {smallest:g} in size, and is not zero.", smallest=smallest)
    return paragraph(kind, blanks)
