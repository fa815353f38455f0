"""Each kept component against each label."""

from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Floats, Progress, silent
from pcagui.core.group_tests import anova, regression_test
from pcagui.data.dataset import Categories, Role
from pcagui.results.groups.labels import (
    Label,
    batch_codes,
    compact,
    first_remarks,
    fitted_scores,
    labels_of,
    lost_with_batches,
    removed_batches,
)
from pcagui.results.result_table import ResultTable, component_names, with_p_values
from pcagui.study.cache import cache_last
from pcagui.study.fit import Fit
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import component_name, paragraph, sentences, shortened

SIGNIFICANT = 0.05
LEAST_FOLLOWED = 0.2
"""With many rows, an R² far too small to see has a small p too."""


@dataclass(frozen=True, eq=False)
class Associations:
    labels: list[str]
    r2: Floats
    p: Floats
    """A row for each label, and a column for each component. NaN where there is no test."""
    remark: Message | None


@cache_last
def associations(fit: Fit, count: int, *, progress: Progress = silent) -> Associations:
    indices = fit.dataset.having(Role.LABEL)
    if not indices:
        raise InputError(
            message(
                "This table has no label to compare with the components. Make a column a label."
            )
        )
    scores = fitted_scores(fit, count, progress)
    names, results, problems = [], [], []
    cautions: list[Message] = []
    for label in labels_of(fit, indices, progress):
        if problem := label.problem:
            problems.append(problem)
            continue
        r2, p = label_test(fit, label, scores)
        if np.isnan(p).all() and removed_batches(fit):
            problems.append(lost_with_batches(label))
        else:
            cautions += label.cautions()
        names.append(label.name)
        results.append((r2, p))
    remark = first_remarks(problems + cautions)
    if not names:
        raise InputError(paragraph(message("No label can be tested."), remark))
    r2, p = np.array(results).transpose(1, 0, 2)
    return Associations(names, r2, p, remark)


def label_test(fit: Fit, label: Label, scores: Floats) -> tuple[Floats, Floats]:
    """R² and p for each column of the fitted rows' scores."""
    known, batches = scores[label.known], compact(batch_codes(fit)[label.known])
    if isinstance(label.values, Categories):
        return anova(known, label.values.codes, batches)
    return regression_test(known, label.values, batches)


def associations_table(study: Study, progress: Progress) -> ResultTable:
    count = study.analysis.count
    found = associations(study.fit, count, progress=progress)
    components, labels = np.divmod(np.arange(found.r2.size), len(found.labels))
    keys = [
        ("component", Categories(components, component_names(count))),
        ("column", Categories(labels, found.labels)),
    ]
    values = np.column_stack([found.r2.T.ravel(), found.p.T.ravel()])
    meaning = message(
        "R² is the share of a component that goes with a label; it shows no cause, and p is not "
        "corrected for the number of tests."
    )
    remark = sentences(meaning, about_batches(study), found.remark)
    table = ResultTable(len(values), keys, ["R2", "p"], values.__getitem__, remark=remark)
    return with_p_values(table, np.s_[:, -1])


def about_batches(study: Study) -> Message | None:
    if not removed_batches(study.fit):
        return None
    return message("Rows are compared only within the batches that were removed.")


def associations_methods(study: Study) -> Message:
    method = message(
        "Each kept component was tested against each label, by one-way ANOVA for categories and "
        "by linear regression for numbers, with no correction for multiple tests."
    )
    adjusted = message("The F tests included batch as a fixed effect.")
    return paragraph(method, adjusted if removed_batches(study.fit) else None)


def followed_labels(study: Study, progress: Progress = silent) -> Message | None:
    """Which label each plotted component follows, once the associations are in use."""
    if "associations" not in study.view.asked_for:
        return None
    count = study.analysis.count
    try:
        found = associations(study.fit, count, progress=progress)
    except InputError:
        return None
    # A group that was drawn round some points follows the components by design.
    is_tested = np.isin(found.labels, study.dataset.read_labels) & ~np.isnan(found.p).all(axis=1)
    if not is_tested.any():
        return None
    is_clear = is_tested[:, None] & (found.p < SIGNIFICANT / is_tested.sum())
    r2 = np.where(is_clear, found.r2, 0)

    def followed(index: int) -> Message:
        best, component = int(np.argmax(r2[:, index])), component_name(index)
        if r2[best, index] < LEAST_FOLLOWED:
            return message("{component} follows no label clearly.", component=component)
        return message(
            "{component} follows {label} (R² = {r2:.2f}).",
            component=component,
            label=shortened(study.plan.style.shown(found.labels[best])),
            r2=float(r2[best, index]),
        )

    return sentences(*(followed(i) for i in dict.fromkeys(study.view.components) if i < count))
