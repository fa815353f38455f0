"""Read a table that is too large to hold, one batch of rows at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcagui.core.basics import Progress
from pcagui.core.memory import SURELY_THERE, memory
from pcagui.files.reading.columns import Cells, build_dataset, named_columns
from pcagui.files.reading.delimited import delimited_batches
from pcagui.files.reading.layout import find_layout
from pcagui.files.reading.parquet import Parquet
from pcagui.files.reading.rolecheck import RoleCheck
from pcagui.files.reading.sources import Source, open_source, reading_errors
from pcagui.files.reading.text import Text
from pcagui.study.dataset import Dataset, Role
from pcagui.study.origin import Origin

MOST_BYTES_HELD = 2**31
SHARE_HELD = 1 / 6


def is_large(origin: Origin) -> bool:
    """Whether the table can be read in batches, and would be a burden if it were not."""
    with reading_errors(origin):
        # Even as Parquet, a file that is a burden has some size.
        if not (origin.path and origin.path.is_file() and origin.path.stat().st_size > 2**24):
            return False
        source = open_source(origin)
        content, size = source.content, 0
        if isinstance(content, Parquet):
            size = 8 * content.rows * content.columns
        elif isinstance(content, Text) and content.size > SURELY_THERE // 2:
            layout = find_layout(replace(content, whole=False), source.options)
            typical = np.mean([len(",".join(row.cells)) + 1 for row in layout.sample[:100]])
            size = int(8 * layout.shape.width * content.size / typical)
    return size > SURELY_THERE and size > min(MOST_BYTES_HELD, SHARE_HELD * memory())


def read_batches(
    origin: Origin, stage: str, progress: Progress, known: Dataset | None = None
) -> Iterator[Dataset]:
    """The roles are those of the first batch, or of the `known` columns of the same names."""
    with reading_errors(origin):
        source, first = open_source(origin), None
        units: dict[int, str] = {}
        marks: dict[int, str] = {}
        for cells, done in cell_batches(source):
            cells.units, cells.marks = units, marks
            if first is None:
                cells.notes[:0] = source.notes
                first = _first(origin, source, cells, known)
                check = RoleCheck(first, source.options.roles())
                yield first
            elif len(cells.numbers):
                batch = named_columns(origin.name, cells, source.options)
                aligned = _like(first, batch)
                if known is None:
                    check.require_foreseen(batch)
                    check.count(aligned)
                yield aligned
            progress(stage, done)
        if known is None:
            check.require_same_majority()


def cell_batches(source: Source) -> Iterator[tuple[Cells, float]]:
    content = source.content
    if isinstance(content, Text):
        return delimited_batches(replace(content, whole=False), source.options)
    return content.batches() if isinstance(content, Parquet) else iter([(content, 1.0)])


def _first(origin: Origin, source: Source, cells: Cells, known: Dataset | None) -> Dataset:
    dataset, roles = build_dataset(origin.name, cells, source.options), source.options.roles()
    if known:
        roles = {column.name: column.role for column in known.columns if column.name in dataset}
    # An analysed column's numbers may be yet to come.
    columns = (
        replace(c, numeric=c.numeric or roles.get(c.name) is Role.ANALYSED) for c in dataset.columns
    )
    return replace(dataset, columns=tuple(columns)).with_roles(roles)


def _like(first: Dataset, batch: Dataset) -> Dataset:
    places = [batch.index(column.name) for column in first.columns]
    columns = tuple(
        replace(batch.columns[place], role=known.role, guess=known.guess, numeric=known.numeric)
        for place, known in zip(places, first.columns, strict=True)
    )
    whole = len(places) == len(batch.columns)
    return replace(
        batch, columns=columns, numbers=batch.numbers if whole else batch.numbers[:, places]
    )
