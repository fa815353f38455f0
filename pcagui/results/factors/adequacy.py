"""The columns' correlations, and whether they are strong enough for components to sum them up."""

from dataclasses import replace

import numpy as np

from pcagui.core import adequacy as measures
from pcagui.core.basics import Floats, Indices, Progress, block_rows, row_blocks
from pcagui.results.result_table import ResultTable, Variables, small_table, with_p_values
from pcagui.steps.batch import Batch
from pcagui.study.analysis import Loadings
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError
from pcagui.text.wording import named, paragraph

MOST_CORRELATED = 2000
LOWEST_KMO, SIGNIFICANT = 0.5, 0.05
CROWDED = 2
"""Columns cubed, over rows squared. Above it, the chi-square approximation rejects too often."""
SHARES = message("KMO is also low if a column nearly follows from others, as shares of a whole do.")


def varying_columns(fit: Fit) -> Indices:
    columns = np.flatnonzero(~fit.model.constant)
    if len(columns) < 2:
        raise InputError(message("Correlations need at least two columns that vary."))
    return columns


def correlations_of(fit: Fit, columns: Indices, progress: Progress) -> Floats:
    """Pearson's, over the fitted rows. The model's centre need not be their mean."""
    model, count = fit.model, len(columns)
    centre, units = model.mean[columns], (model.spread * model.divisor)[columns]
    sums, products = np.zeros(count), np.zeros((count, count))
    stage = message("Correlating the columns")
    for part in row_blocks(len(fit.values), block_rows(count), stage, progress):
        block = (fit.values[part][:, columns][fit.fitted[part]] - centre) / units
        sums += block.sum(axis=0)
        products += block.T @ block
    products -= np.outer(sums, sums) / np.count_nonzero(fit.fitted)
    sizes = np.sqrt(np.diag(products))
    correlations: Floats = np.clip(products / np.outer(sizes, sizes), -1, 1)
    np.fill_diagonal(correlations, 1)
    return correlations


@cache_last
def _all_correlations(fit: Fit, *, progress: Progress) -> Floats:
    columns = varying_columns(fit)
    if len(columns) > MOST_CORRELATED:
        raise InputError(
            message(
                "The correlation matrix is worked out for at most {most:,} columns, and there are "
                "{columns:,}.",
                most=MOST_CORRELATED,
                columns=len(columns),
            )
        )
    return correlations_of(fit, columns, progress)


def batches_removed(fit: Fit) -> int:
    """The degrees of freedom that steps have spent on the means of batches."""
    return sum(len(each.state) - 1 for each in fit.applied if isinstance(each.step, Batch))


def _freedom(fit: Fit) -> int:
    return int(np.count_nonzero(fit.fitted)) - 1 - batches_removed(fit)


def has_testable_shape(fit: Fit) -> bool:
    """Quick to tell. The matrix may still turn out to be singular."""
    return 2 <= int(np.count_nonzero(~fit.model.constant)) <= min(_freedom(fit), MOST_CORRELATED)


@cache_last
def adequacy_of(fit: Fit, *, progress: Progress) -> measures.Adequacy:
    columns, rows = varying_columns(fit), int(np.count_nonzero(fit.fitted))
    freedom = _freedom(fit)
    if freedom < len(columns):
        raise InputError(
            message(
                "With {rows:,} rows for {columns:,} columns the correlation matrix is singular, so "
                "there is no KMO or Bartlett’s test. They need more rows than columns.",
                rows=rows,
                columns=len(columns),
            )
        )
    try:
        return measures.adequacy(_all_correlations(fit, progress=progress), freedom)
    except measures.SingularError as error:
        raise InputError(
            message(
                "The correlation matrix is singular, so there is no KMO or Bartlett’s test: among "
                "{columns}, one is a combination of others. Leave out any total or copy.",
                columns=named([fit.names[column] for column in columns[error.columns]]),
            )
        ) from None


def adequacy(study: Study, progress: Progress) -> ResultTable:
    fit = study.fit
    found = adequacy_of(fit, progress=progress)
    values = np.array([[found.kmo], [found.chi_square], [found.df], [found.p]])
    is_short = len(found.msa) ** 3 > CROWDED * _freedom(fit) ** 2
    remark = paragraph(
        _verdict(round(found.kmo, 2)),
        message("Bartlett’s p is below 0.001.")
        if found.p < 0.001
        else message("Bartlett’s p is {p:.3f}.", p=found.p),
        _meaning(found),
        SHARES if round(found.kmo, 2) < LOWEST_KMO and found.p < SIGNIFICANT else None,
        message("With so few rows for each column, p comes out too small.") if is_short else None,
        message("The test allows for the batches that were removed.")
        if batches_removed(fit)
        else None,
        about_constants(fit),
    )
    table = small_table("measure", ["KMO", "chi-square", "df", "p"], ["value"], values)
    return replace(with_p_values(table, np.s_[-1, 0]), remark=remark)


def _meaning(found: measures.Adequacy) -> Message:
    if round(found.kmo, 2) >= LOWEST_KMO and found.p < SIGNIFICANT:
        return message(
            "So the columns correlate enough to be summed up, but this does not show how many "
            "components that takes."
        )
    return message(
        "So the columns may not correlate enough to be summed up: that takes a KMO of at least "
        "0.5, and a p below 0.05 in Bartlett’s test."
    )


def _verdict(kmo: float) -> Message:
    if np.isnan(kmo):
        return message("No two columns correlate, so there is no KMO.")
    if kmo >= 0.8:
        return message("KMO is {kmo:.2f}, which is good.", kmo=kmo)
    if kmo >= 0.6:
        return message("KMO is {kmo:.2f}, which is adequate.", kmo=kmo)
    if kmo >= LOWEST_KMO:
        return message("KMO is {kmo:.2f}, which is poor.", kmo=kmo)
    return message("KMO is {kmo:.2f}, which is too low.", kmo=kmo)


def about_constants(fit: Fit) -> Message | None:
    if not (count := int(fit.model.constant.sum())):
        return None
    return plural(
        "{count:,} constant column is left out.", "{count:,} constant columns are left out.", count
    )


def communalities_of(study: Study) -> Floats:
    """The share of each variable's variance that is kept. A constant has none."""
    shares = np.sum(study.analysis.loadings(Loadings.CORRELATIONS) ** 2, axis=1)
    return np.where(study.fit.model.constant, np.nan, np.minimum(shares, 1))


def communalities(study: Study, progress: Progress) -> ResultTable:
    fit, shares = study.fit, communalities_of(study)
    msa, problem = np.full(len(shares), np.nan), None
    try:
        msa[~fit.model.constant] = adequacy_of(fit, progress=progress).msa
    except InputError:
        problem = message("MSA is blank, since these columns have no KMO.")
    remark = plural(
        "A communality is the share of a variable’s variance in the {count:,} kept component, and "
        "MSA is its own KMO; neither says that it measures what was meant.",
        "A communality is the share of a variable’s variance in the {count:,} kept components, and "
        "MSA is its own KMO; neither says that it measures what was meant.",
        study.analysis.count,
    )
    values = np.column_stack([shares, msa])
    table = small_table("variable", fit.names, ["communality", "MSA"], values)
    return replace(table, remark=paragraph(remark, problem), variables=Variables.IN_ROWS)


def correlation_matrix(study: Study, progress: Progress) -> ResultTable:
    fit = study.fit
    names = [fit.names[column] for column in varying_columns(fit)]
    remark = message(
        "Pearson’s correlations between the prepared columns show straight-line relations, and "
        "not curved ones or causes."
    )
    table = small_table("variable", names, names, _all_correlations(fit, progress=progress))
    return replace(table, remark=paragraph(remark, about_constants(fit)), shade_limit=1)
