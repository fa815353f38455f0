"""All the cells of one source, turned round if its samples are in columns."""

from dataclasses import replace

from pcagui.core.basics import Progress
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.sources import Source
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.rows.delimited import read_delimited
from pcagui.files.reading.structure.layout import find_layout


def read_cells(source: Source, progress: Progress) -> Cells:
    cells = _cells(source, progress)
    cells.notes = [*source.notes, *cells.notes]
    return cells


def _cells(source: Source, progress: Progress) -> Cells:
    content = source.content
    options = source.options
    if isinstance(content, Parquet):
        content = content.cells()
    if options.like and options.transpose and _has_a_row_for_each_sample(content, options):
        options = replace(options, transpose=False)
    if not options.transpose:
        return (
            read_delimited(content, options, progress) if isinstance(content, TextFile) else content
        )
    from pcagui.files.reading.transposed.transposing import read_transposed, transposed_cells

    if isinstance(content, TextFile):
        return read_transposed(content, options, progress)
    return transposed_cells(content, options, progress)


def _has_a_row_for_each_sample(content: TextFile | Cells, options: ReadOptions) -> bool:
    """New rows may, as our own exports do, though the fitted table had to be transposed."""
    assert options.like is not None
    names = find_layout(content, options).names if isinstance(content, TextFile) else content.names
    return {name.removeprefix("'") for name in names} >= set(options.like.feature_names)
