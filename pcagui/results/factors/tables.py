"""The tables of this package, for the catalogue in `results/tables.py`."""

from collections.abc import Callable

from pcagui.core.basics import Progress
from pcagui.results.factors import adequacy, composite, loadings, methods
from pcagui.results.result_table import ResultTable
from pcagui.results.table_kind import OnDemand, TableKind
from pcagui.study.study import Study
from pcagui.text.message import Message, message

ADEQUACY, ROTATION, RANKING = message("Adequacy"), message("Rotation"), message("Ranking")


def _kind(
    make: Callable[[Study, Progress], ResultTable],
    group: Message,
    title: Message,
    on_demand: OnDemand | None = None,
    *,
    streams: bool = False,
) -> TableKind:
    full = message("{name}: {value}", name=group, value=title)
    return TableKind(make, full, (group, title), streams=streams, on_demand=on_demand or OnDemand())


def _is_rotated_obliquely(study: Study) -> bool:
    return methods.is_rotated(study) and loadings.is_oblique(study)


ROTATED, OBLIQUE = (
    OnDemand(is_implied=methods.is_rotated),
    OnDemand(is_implied=_is_rotated_obliquely),
)
TABLES = {
    "adequacy": _kind(
        adequacy.adequacy,
        ADEQUACY,
        message("KMO and Bartlett’s test"),
        OnDemand(methods.of_adequacy, charts=("correlation-matrix",)),
    ),
    "communalities": _kind(adequacy.communalities, ADEQUACY, message("Communalities")),
    "correlation-matrix": _kind(
        adequacy.correlation_matrix, ADEQUACY, message("Correlation matrix")
    ),
    "sorted-loadings": _kind(
        loadings.sorted_loadings, ROTATION, message("Sorted loadings"), ROTATED, streams=True
    ),
    "pattern": _kind(
        loadings.pattern,
        ROTATION,
        message("Pattern"),
        OnDemand(methods.of_rotation, is_implied=methods.is_rotated),
        streams=True,
    ),
    "structure": _kind(loadings.structure, ROTATION, message("Structure"), OBLIQUE, streams=True),
    "component-correlations": _kind(
        loadings.component_correlations,
        ROTATION,
        message("Component correlations"),
        OBLIQUE,
        streams=True,
    ),
    "rotated-variances": _kind(
        loadings.rotated_variances, ROTATION, message("Rotated variances"), ROTATED, streams=True
    ),
    "score-coefficients": _kind(
        loadings.score_coefficients, ROTATION, message("Score coefficients"), streams=True
    ),
    "rotated-scores": _kind(
        loadings.rotated_scores,
        ROTATION,
        message("Rotated scores"),
        OnDemand(charts=("rotated-scores",)),
    ),
    "composite": _kind(
        composite.composite,
        RANKING,
        message("Composite score"),
        OnDemand(methods.of_composite, charts=("ranking",)),
    ),
    "composite-weights": _kind(
        loadings.composite_weights, RANKING, message("Weights"), streams=True
    ),
}
