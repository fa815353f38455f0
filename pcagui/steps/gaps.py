"""Say where a table's missing cells are."""

import numpy as np

from pcagui.core.basics import Indices, Mask
from pcagui.data.dataset import Dataset
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import listed, quoted

MOST_COLUMNS_NAMED = 4


def where_gaps_are(dataset: Dataset, gaps: Mask, rows: Indices, columns: Indices) -> Message:
    """`gaps` is of these `rows` and `columns` of the dataset."""
    counts = gaps.sum(axis=0)
    worst = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [
        message(
            "{cells:,} in {column}",
            cells=int(counts[i]),
            column=quoted(dataset.columns[columns[i]].name),
        )
        for i in worst[:MOST_COLUMNS_NAMED]
    ]
    if (others := len(worst) - MOST_COLUMNS_NAMED) > 0:
        parts.append(
            plural(
                "the rest in {count:,} other column", "the rest in {count:,} other columns", others
            )
        )
    where = dataset.places(rows[gaps.any(axis=1)])
    return message("{columns}, on {rows}", columns=listed(parts), rows=where)
