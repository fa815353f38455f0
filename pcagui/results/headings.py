"""A table's own words in the user's language, for the screen and the report. Files keep English."""

import re
from dataclasses import replace

from pcagui.data.dataset import Categories, Dataset
from pcagui.results.result_table import Key, ResultTable
from pcagui.text.message import CONTEXT_END, in_context

_WORDS = (
    in_context("heading", "status"),
    in_context("heading", "fitted"),
    in_context("heading", "excluded"),
    in_context("heading", "new"),
    in_context("heading", "set aside"),
    in_context("heading", "row"),
    in_context("heading", "cluster"),
    in_context("heading", "variable"),
    in_context("heading", "variable (unit eigenvectors)"),
    in_context("heading", "variable (eigenvectors times sqrt of eigenvalue)"),
    in_context("heading", "variable (correlations with the components)"),
    in_context("heading", "variable (varimax of eigenvectors times sqrt of eigenvalue)"),
    in_context("heading", "variable (contribution in percent)"),
    in_context("heading", "variable (cos2)"),
    in_context("heading", "T2 limit"),
    in_context("heading", "Q limit"),
    in_context("heading", "past a limit"),
    in_context("heading", "past with one fewer"),
    in_context("heading", "past with one more"),
    in_context("heading", "T2 percent"),
    in_context("heading", "Q percent"),
    in_context("heading", "component"),
    in_context("heading", "components"),
    in_context("heading", "variance"),
    in_context("heading", "% of variance"),
    in_context("heading", "ratio"),
    in_context("heading", "cumulative ratio"),
    in_context("heading", "kept"),
    in_context("heading", "rule"),
    in_context("heading", "Kaiser"),
    in_context("heading", "Broken stick"),
    in_context("heading", "Parallel analysis"),
    in_context("heading", "Cross-validation"),
    in_context("heading", "correct"),
    in_context("heading", "accuracy"),
    in_context("heading", "seconds"),
    in_context("heading", "no PCA"),
    in_context("heading", "low"),
    in_context("heading", "high"),
    in_context("heading", "measure"),
    in_context("heading", "value"),
    in_context("heading", "chi-square"),
    in_context("heading", "df"),
    in_context("heading", "communality"),
    in_context("heading", "score"),
    in_context("heading", "rank"),
    in_context("heading", "weight"),
    in_context("heading", "column"),
    in_context("heading", "category"),
    in_context("heading", "rows"),
    in_context("heading", "v-test"),
    in_context("heading", "mean"),
    in_context("heading", "overall mean"),
    in_context("heading", "predicted"),
    in_context("heading", "residual"),
)
WORDS = {each.id.partition(CONTEXT_END)[2]: each for each in _WORDS}
BESIDE_A_COMPONENT = re.compile(r"(?<=[0-9] )(low|high)$|^v-test(?= PC)")
KEYS_WITH_OUR_WORDS = "status", "rule", "measure", "components", "variable"


def for_reading(table: ResultTable, dataset: Dataset) -> ResultTable:
    """The names and cells of the user's columns stay as they are, whatever they spell."""

    def shown(name: str) -> str:
        if name in dataset:
            return name
        if name in WORDS:
            return str(WORDS[name])
        return BESIDE_A_COMPONENT.sub(lambda found: str(WORDS[found[0]]), name)

    def cells(name: str, key: Key) -> Key:
        if isinstance(key, Categories) and name in KEYS_WITH_OUR_WORDS and name not in dataset:
            return Categories(key.codes, list(map(shown, key.levels)))
        return key

    return replace(
        table,
        keys=[(shown(name), cells(name, key)) for name, key in table.keys],
        value_names=list(map(shown, table.value_names)),
        counts={shown(name) for name in table.value_names if name in table.counts},
    )
