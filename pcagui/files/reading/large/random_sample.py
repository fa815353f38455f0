"""Take a random sample of a table's rows in one pass, holding little more than the sample."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Indices, Progress
from pcagui.data.dataset import Column, Dataset, Role, Sample
from pcagui.files.reading.building import build_dataset
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.sources import Source
from pcagui.files.reading.large.batches import cell_batches
from pcagui.files.reading.size_limits import check_cells
from pcagui.text.message import message, plural
from pcagui.text.notes import Note

MOST_NOTES = 20


def read_sample(name: str, source: Source, count: int, progress: Progress) -> Dataset:
    """Each row draws a seeded lot, and the lowest stay. Unnamed rows keep their numbers."""
    rng = np.random.default_rng(source.options.seed)
    kept: list[Cells] = []
    lots = np.empty(0)
    notes: list[Note] = []
    total = strays = 0
    highest_lot = 1.0
    for cells, done in cell_batches(source):
        rows, columns = cells.numbers.shape
        check_cells(min(count, total + rows), columns)
        if cells.lines is None:
            cells.lines = np.arange(1, rows + 1)
        # Each row's number travels with it, as one more column.
        cells.texts[columns] = pl.int_range(total + 1, total + rows + 1, eager=True)
        drawn = rng.random(int(rows))
        kept.append(_taken(cells, np.flatnonzero(drawn < highest_lot)))
        lots = np.append(lots, drawn[drawn < highest_lot])
        if len(notes) < MOST_NOTES:
            notes += [note for note in cells.notes if note not in notes]
        total += rows
        strays += sum(each.count for each in cells.strays.values())
        if len(lots) > 1.5 * count or done == 1:
            lowest = _lowest(lots, count)
            kept = [_taken(_stacked(kept), lowest)]
            lots = lots[lowest]
            highest_lot = lots.max() if len(lots) == count else 1
        progress(message("Sampling the rows"), done)
    sample = kept[0]
    numbers = sample.texts.pop(len(sample.names)).to_numpy()
    sample.notes = [*source.notes, *_sample_notes(len(numbers), total, strays), *notes]
    sample.steps = np.diff(numbers)
    dataset = build_dataset(name, sample, source.options)
    return with_sample(dataset, Sample(total, source.options.seed, numbers.astype(np.intp) - 1))


def with_sample(dataset: Dataset, sample: Sample) -> Dataset:
    dataset = replace(dataset, sample=sample)
    if dataset.row_name is not None:
        return dataset
    row = Column("row", Role.ROW_NAME, unnamed=True)
    return dataset.with_columns([row], (sample.rows[:, None] + 1).astype(np.float64))


def sample_note(taken: int, total: int) -> Note:
    text = message(
        "This is a random sample of {taken:,} of the {total:,} rows.", taken=taken, total=total
    )
    return Note(text, doubt=True)


def _sample_notes(taken: int, total: int, strays: int) -> Iterator[Note]:
    yield sample_note(taken, total)
    if strays:
        yield Note(
            plural(
                "Text was read as missing in {count:,} cell of the file.",
                "Text was read as missing in {count:,} cells of the file.",
                strays,
            )
        )


def _lowest(lots: Floats, count: int) -> Indices:
    return np.sort(np.argsort(lots)[:count])


def _taken(cells: Cells, rows: Indices) -> Cells:
    assert cells.lines is not None
    texts = {index: series.gather(rows) for index, series in cells.texts.items()}
    return replace(
        cells, numbers=cells.numbers[rows], texts=texts, strays={}, lines=cells.lines[rows]
    )


def _stacked(parts: list[Cells]) -> Cells:
    """A column of ids may be text in only some of them."""
    worded = sorted({index for part in parts for index in part.texts})
    decimal = parts[0].conventions.decimal
    texts = {i: pl.concat([part.as_text(i, decimal) for part in parts]) for i in worded}
    lines = np.concatenate([np.asarray(part.lines) for part in parts])
    return replace(
        parts[0], numbers=np.vstack([p.numbers for p in parts]), texts=texts, lines=lines
    )
