"""Whether the groups of each label differ, over all the columns at once."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Indices, Progress, silent
from pcagui.core.group_tests import PERMUTATIONS, permanova
from pcagui.data.dataset import Categories
from pcagui.results.groups.associations import about_batches
from pcagui.results.groups.labels import (
    batch_codes,
    category_columns,
    first_remarks,
    labels_of,
    lost_with_batches,
    removed_batches,
)
from pcagui.results.result_table import ResultTable, small_table, with_p_values
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import listed, paragraph, quoted, sentences

MOST_SAID = 8


@cache_last
def _tests(fit: Fit, *, progress: Progress = silent) -> ResultTable:
    positions, batches = np.flatnonzero(fit.fitted), batch_codes(fit)
    results, problems = {}, []
    cautions: list[Message] = []
    freedoms: list[Message] = []
    for label in labels_of(fit, category_columns(fit), progress):
        if problem := label.problem:
            problems.append(problem)
            continue
        assert isinstance(label.values, Categories)
        table = fit.values[positions[label.known]]
        table /= fit.model.divisor
        groups, seed = label.values.codes, fit.recipe.seed
        f, r2, p = permanova(table, groups, batches[label.known], seed, progress)
        if not np.isfinite(f):
            text = message("The rows do not vary within {name}.", name=quoted(label.name))
            problems.append(text)
        elif np.isnan(p):
            problems.append(lost_with_batches(label))
        else:
            cautions += label.cautions()
        freedoms.append(_freedoms(label.name, groups))
        results[label.name] = f if np.isfinite(f) else np.nan, r2, p
    remark = first_remarks(problems + cautions)
    if not results:
        raise InputError(paragraph(message("No label can be tested."), remark))
    values = np.array(list(results.values()))
    tests = small_table("column", list(results), ["F", "R2", "p"], values)
    sizes = message(
        "Degrees of freedom: {tests}.", tests=listed(freedoms[:MOST_SAID], len(results))
    )
    return replace(with_p_values(tests, np.s_[:, -1]), remark=paragraph(sizes, remark))


def _freedoms(name: str, groups: Indices) -> Message:
    count = int(groups.max()) + 1
    return message(
        "{name} ({between:,}; {within:,})",
        name=quoted(name),
        between=count - 1,
        within=len(groups) - count,
    )


def permanova_table(study: Study, progress: Progress) -> ResultTable:
    table = _tests(study.fit, progress=progress)
    meaning = message(
        "A small p says that the groups differ over all the columns, in place or in spread, but "
        "not which of them do."
    )
    return replace(table, remark=sentences(meaning, about_batches(study), table.remark))


def permanova_methods(study: Study) -> Message:
    method = message(
        "Groups were compared by PERMANOVA, on Euclidean distances in the prepared and scaled "
        "table, with {permutations} permutations (seed {seed}).",
        permutations=PERMUTATIONS,
        seed=study.fit.recipe.seed,
    )
    within = message("Rows were permuted within batches.")
    return paragraph(method, within if removed_batches(study.fit) else None)
