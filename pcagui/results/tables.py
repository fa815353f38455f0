"""Every table that can be shown and exported, declared once for the window and for `fit`."""

from dataclasses import replace
from functools import partial

import numpy as np

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.data.dataset import Role
from pcagui.data.names import unique_names
from pcagui.results.certainty import TABLES as CERTAINTY_TABLES
from pcagui.results.diagnostics import diagnose_study
from pcagui.results.evaluation import evaluate_study
from pcagui.results.factors.tables import TABLES as FACTOR_TABLES
from pcagui.results.groups.clusters import cluster_codes, clusters_in
from pcagui.results.groups.tables import TABLES as GROUP_TABLES
from pcagui.results.monitoring import TABLES as MONITORING_TABLES
from pcagui.results.result_table import (
    ResultTable,
    Variables,
    component_names,
    rows_table,
    small_table,
)
from pcagui.results.rotation import rotated_loadings, rotated_name
from pcagui.results.rules import RULES, rules_of
from pcagui.results.table_kind import OnDemand, TableKind
from pcagui.study.analysis import Loadings
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import sentences

Part = slice | Indices


def data(study: Study, progress: Progress) -> ResultTable:
    """The analysed rows as they were read, with the missing cells that a step has filled."""
    fit, dataset = study.fit, study.dataset
    places = np.searchsorted(dataset.analysed, fit.columns)
    is_filled = any(each.step.closes_gaps for each in fit.applied) and not fit.restored_units

    def values(part: Part) -> Floats:
        cells = dataset.numbers[fit.rows[part, None], dataset.analysed]
        if is_filled and np.isnan(kept := cells[:, places]).any():
            cells[:, places] = np.where(np.isnan(kept), fit.restored(fit.values[part], part), kept)
        return cells

    def filled(row: int, column: int) -> bool:
        return bool(np.isnan(dataset.numbers[row, dataset.analysed[column]]))

    return replace(
        rows_table(fit, dataset.feature_names, values),
        filled=filled if is_filled else None,
        digits=12,
        variables=Variables.IN_COLUMNS,
    )


def prepared(study: Study, progress: Progress) -> ResultTable:
    """After the steps, and before centring and scaling."""
    table = rows_table(study.fit, study.fit.names, study.fit.values.__getitem__)
    return replace(table, variables=Variables.IN_COLUMNS)


def scores(study: Study, progress: Progress) -> ResultTable:
    fit, model, whiten = study.fit, study.analysis.kept, study.plan.cut.whiten
    names = component_names(len(model))

    def values(part: Part) -> Floats:
        return model.scores(fit.values[part], whiten=whiten)

    unrotated = None
    if study.plan.cut.rotation:
        unrotated = message("These scores are not rotated. The table of rotated scores has those.")
    if study.plan.cut.clusters is None:
        return replace(rows_table(fit, names, values), remark=unrotated)
    clusters = cluster_codes(study, progress) + 1
    table = rows_table(
        fit, [*names, "cluster"], lambda part: np.column_stack([values(part), clusters[part]])
    )
    remark = None if study.source else clusters_in(study, progress).remark
    return replace(table, counts={"cluster"}, remark=sentences(unrotated, remark))


def selection(study: Study, progress: Progress) -> ResultTable:
    chosen = study.fit.positions(study.view.selection)
    if len(chosen) == 0:
        raise InputError(
            message("No rows are selected. Click or drag in a plot, or search by name.")
        )
    cells, projected = data(study, progress), scores(study, progress)
    names = [*unique_names(cells.value_names, projected.value_names), *projected.value_names]

    def values(part: Part) -> Floats:
        return np.hstack([cells.values(chosen[part]), projected.values(chosen[part])])

    table = rows_table(study.fit, names, values, positions=chosen)
    return replace(table, variables=Variables.IN_COLUMNS, counts=projected.counts)


def reconstruction(study: Study, progress: Progress) -> ResultTable:
    fit, model = study.fit, study.analysis.kept

    def values(part: Part) -> Floats:
        return fit.restored(model.rebuild(model.scores(fit.values[part])), part)

    values(slice(1))  # If the model cannot go back, say so now, and not when shown.
    table = rows_table(fit, fit.names, values, fit.dataset.having(Role.ROW_NAME))
    remark = None
    if units := fit.restored_units:
        remark = message(
            "The reconstruction has the units after {units}, since a step cannot be undone.",
            units=units,
        )
    return replace(table, variables=Variables.IN_COLUMNS, remark=remark)


def row_contributions(study: Study, progress: Progress) -> ResultTable:
    """Percent of each component's sum of squares, to which a row outside the fit adds nothing."""
    fit, model = study.fit, study.analysis.kept

    def values(part: Part) -> Floats:
        shares = 100 * model.scores(fit.values[part], whiten=True) ** 2 / (model.n_samples - 1)
        return np.where(fit.fitted[part, None], shares, np.nan)

    return rows_table(fit, component_names(len(model)), values)


def row_cos2(study: Study, progress: Progress) -> ResultTable:
    fit, model = study.fit, study.analysis.kept.linear

    def values(part: Part) -> Floats:
        rows = model.standardise(fit.values[part]) / model.deviations[0] * ~model.constant
        distances = np.sum(rows**2, axis=1, keepdims=True)
        return np.asarray((rows @ model.components.T) ** 2 / np.where(distances, distances, np.nan))

    return rows_table(fit, component_names(len(model)), values)


def diagnostics(study: Study, progress: Progress) -> ResultTable:
    found = diagnose_study(study, progress)
    values = np.column_stack([found.t2, found.q, found.t2_limit, found.q_limit, found.flagged])
    names = ["T2", "Q", "T2 limit", "Q limit", "past a limit"]
    table = rows_table(study.fit, names, values.__getitem__)
    return replace(table, remark=sentences(found.problem, found.remark), counts={"past a limit"})


def _by_variable(study: Study, kind: str, values: Floats) -> ResultTable:
    names = component_names(values.shape[1])
    table = small_table(f"variable ({kind})", study.fit.names, names, values)
    return replace(table, variables=Variables.IN_ROWS)


def _largest(values: Floats) -> float:
    return float(np.max(np.abs(values), initial=0, where=np.isfinite(values)))


def loadings(kind: Loadings, study: Study, progress: Progress) -> ResultTable:
    values = study.analysis.loadings(kind)
    limit = 1 if kind is Loadings.CORRELATIONS else _largest(values)
    return replace(_by_variable(study, kind.heading, values), shade_limit=limit)


def variable_contributions(study: Study, progress: Progress) -> ResultTable:
    values = 100 * study.analysis.loadings(Loadings.EIGENVECTORS) ** 2
    return _by_variable(study, "contribution in percent", values)


def variable_cos2(study: Study, progress: Progress) -> ResultTable:
    return _by_variable(study, "cos2", study.analysis.loadings(Loadings.CORRELATIONS) ** 2)


def varimax(study: Study, progress: Progress) -> ResultTable:
    values, remark = rotated_loadings(study.fit, study.analysis.count, progress=progress)
    table = _by_variable(study, f"varimax of {Loadings.SCALED.heading}", values)
    names = [rotated_name(index) for index in range(values.shape[1])]
    return replace(table, value_names=names, remark=remark, shade_limit=_largest(values))


def variance(study: Study, progress: Progress) -> ResultTable:
    model = study.fit.model
    kept = np.arange(len(model)) < study.analysis.count
    cumulative = np.minimum(np.cumsum(model.ratios), 1)
    values = np.column_stack([model.variances, model.ratios, cumulative, kept])
    names = ["variance", "ratio", "cumulative ratio", "kept"]
    table = small_table("component", component_names(len(model)), names, values)
    return replace(table, counts={"kept"})


def rules(study: Study, progress: Progress) -> ResultTable:
    found = rules_of(study, progress)
    counts = np.array([[np.nan if rule.count is None else rule.count] for rule in found.all], float)
    table = small_table(
        "rule", [RULES[rule.id].heading for rule in found.all], ["components"], counts
    )
    return replace(table, remark=found.remark, counts={"components"})


def evaluation(study: Study, progress: Progress) -> ResultTable:
    found = evaluate_study(study, progress)
    correct = np.array([found.correct_unreduced, *found.correct], float)
    seconds = [found.seconds_unreduced, *found.seconds]
    values = np.column_stack([correct, correct / found.tested, seconds])
    counts = ["no PCA", *map(str, range(1, len(correct)))]
    table = small_table("components", counts, ["correct", "accuracy", "seconds"], values)
    return replace(table, remark=found.remark, counts={"correct"})


LOADINGS, VARIABLES = message("Loadings"), message("Variables")
ROWS, HOW_MANY = message("Rows"), message("How many")
TABLES = {
    "data": TableKind(data, message("Data"), streams=False),
    "prepared": TableKind(prepared, message("Data: after the steps"), by_row=True),
    "scores": TableKind(scores, message("Scores"), by_row=True),
    "loadings": TableKind(
        partial(loadings, Loadings.EIGENVECTORS),
        message("Loadings: unit eigenvectors"),
        (LOADINGS, message("Unit eigenvectors")),
    ),
    "scaled-loadings": TableKind(
        partial(loadings, Loadings.SCALED),
        message("Loadings: scaled by standard deviation"),
        (LOADINGS, message("Scaled by standard deviation")),
    ),
    "correlations": TableKind(
        partial(loadings, Loadings.CORRELATIONS),
        message("Loadings: correlations"),
        (LOADINGS, message("Correlations")),
    ),
    "varimax": TableKind(varimax, message("Loadings: varimax"), (LOADINGS, message("Varimax"))),
    "variable-contributions": TableKind(
        variable_contributions,
        message("Variables: contributions (%)"),
        (VARIABLES, message("Contributions (%)")),
    ),
    "variable-cos2": TableKind(
        variable_cos2, message("Variables: cos²"), (VARIABLES, message("Cos²"))
    ),
    "row-contributions": TableKind(
        row_contributions,
        message("Rows: contributions (%)"),
        (ROWS, message("Contributions (%)")),
        streams=False,
    ),
    "row-cos2": TableKind(row_cos2, message("Rows: cos²"), (ROWS, message("Cos²")), by_row=True),
    "diagnostics": TableKind(
        diagnostics,
        message("Rows: T² and Q"),
        (ROWS, message("T² and Q")),
        by_row=True,
        streams=False,
    ),
    "selection": TableKind(
        selection, message("Rows: selected"), (ROWS, message("Selected")), window_only=True
    ),
    "reconstruction": TableKind(reconstruction, message("Reconstruction"), by_row=True),
    "variance-table": TableKind(variance, message("Variance table")),
    "rules": TableKind(
        rules, message("How many: rules"), (HOW_MANY, message("Rules")), streams=False, slow=True
    ),
    "evaluation-table": TableKind(
        evaluation,
        message("How many: accuracy and time"),
        (HOW_MANY, message("Accuracy and time")),
        streams=False,
        slow=True,
    ),
    **MONITORING_TABLES,
    **CERTAINTY_TABLES,
    **FACTOR_TABLES,
    **GROUP_TABLES,
}
"""By id, which is the table's name in `--table` and in the name of its file."""


def used_results(study: Study) -> dict[str, OnDemand]:
    return {
        name: kind.on_demand
        for name, kind in TABLES.items()
        if kind.on_demand and (name in study.view.asked_for or kind.on_demand.is_implied(study))
    }
