"""Where the columns that were not analysed stand on the kept components."""

from dataclasses import replace

import numpy as np

from pcagui.core.basics import Progress
from pcagui.core.group_tests import correlations, group_means, v_tests
from pcagui.data.dataset import Categories
from pcagui.results.groups.associations import about_batches
from pcagui.results.groups.labels import (
    batch_codes,
    category_columns,
    first_remarks,
    fitted_scores,
    labels_of,
    lost_with_batches,
    removed_batches,
)
from pcagui.results.result_table import ResultTable, component_names, small_table
from pcagui.results.supplementary import supplementary_columns
from pcagui.study.study import Study
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph, sentences


def variables_table(study: Study, progress: Progress) -> ResultTable:
    fit, count = study.fit, study.analysis.count
    scores = fitted_scores(fit, count, progress) * study.analysis.signs[:count]
    found = {}
    remarks: list[Message] = []
    for label in labels_of(fit, supplementary_columns(fit, most=None), progress):
        remarks += [label.problem] if label.problem else label.cautions()
        if not (label.problem or isinstance(label.values, Categories)):
            found[label.name] = correlations(scores[label.known], label.values)
    if not found:
        lacking = message(
            "There is no supplementary variable: a label of numbers, which varies but is not "
            "analysed."
        )
        raise InputError(paragraph(lacking, first_remarks(remarks)))
    meaning = message(
        "These are correlations with the components, which these columns had no part in making."
    )
    values = np.array(list(found.values()))
    table = small_table("column", list(found), component_names(count), values)
    return replace(table, remark=sentences(meaning, first_remarks(remarks)), shade_limit=1)


def categories_table(study: Study, progress: Progress) -> ResultTable:
    fit, count = study.fit, study.analysis.count
    whitened = fitted_scores(fit, count, progress) * study.analysis.signs[:count]
    units = 1 if study.plan.cut.whiten else fit.model.deviations[:count]
    batches = batch_codes(fit)
    names: list[tuple[str, str]] = []
    blocks = []
    remarks: list[Message] = []
    for label in labels_of(fit, category_columns(fit), progress):
        if label.problem or not isinstance(label.values, Categories):
            remarks += filter(None, [label.problem])
            continue
        # Rows with no label are a last group, so that the rest are set against all the rows.
        levels = label.values.levels
        groups = np.full(len(whitened), len(levels))
        groups[label.known] = label.values.codes
        v = v_tests(whitened, groups, batches)[: len(levels)]
        is_lost = np.isnan(v).all() and removed_batches(fit)
        remarks += [lost_with_batches(label)] if is_lost else label.cautions()
        centroids = group_means(whitened, groups)[: len(levels)] * units
        blocks.append(np.column_stack([np.bincount(label.values.codes), centroids, v]))
        names += [(label.name, level) for level in levels]
    if not blocks:
        raise InputError(paragraph(message("No label can be tested."), first_remarks(remarks)))
    values, components = np.vstack(blocks), component_names(count)
    texts = (
        np.unique(np.array(part, object), return_inverse=True) for part in zip(*names, strict=True)
    )
    keys = [Categories(codes, levels.tolist()) for levels, codes in texts]
    meaning = message(
        "A centroid is a category’s mean score; a v-test past ±2 says that it lies further from "
        "the centre than chance would put it, but not why."
    )
    return ResultTable(
        len(values),
        list(zip(("column", "category"), keys, strict=True)),
        ["rows", *components, *(f"v-test {name}" for name in components)],
        values.__getitem__,
        remark=sentences(meaning, about_batches(study), first_remarks(remarks)),
        counts={"rows"},
    )


def variables_methods(study: Study) -> Message:
    return message("Supplementary variables were correlated with the kept components.")


def categories_methods(study: Study) -> Message:
    method = message("Supplementary categories were described by their centroids and v-tests.")
    within = message("The v-tests were conditional on the batches.")
    return paragraph(method, within if removed_batches(study.fit) else None)
