"""From an Origin to a Dataset."""

from dataclasses import dataclass, replace
from pathlib import Path

from pcagui.core.basics import Progress, silent
from pcagui.data.dataset import Dataset
from pcagui.data.joining import join_labels, row_names
from pcagui.data.new_rows import with_new_rows, without_new_rows
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.building import build_dataset
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.sources import Source, open_source, reading_errors
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.rows.delimited import read_delimited
from pcagui.files.reading.structure.layout import find_layout
from pcagui.text.message import Text, message
from pcagui.text.notes import InputError

PREVIEW_BYTES = 2**22
RAW_LINES = 200
RAW_LINE_LENGTH = 400


def read_dataset(origin: Origin, progress: Progress = silent) -> Dataset:
    return _completed(read_unassigned(origin, progress), origin, progress)


def read_afresh(origin: Origin, progress: Progress) -> tuple[Dataset, Origin]:
    """As `read_dataset`, but roles for columns that are no longer there are forgotten."""
    dataset = read_unassigned(origin, progress)
    origin = replace(origin, options=origin.options.fitted_to(dataset))
    return _completed(dataset, origin, progress), origin


def _completed(dataset: Dataset, origin: Origin, progress: Progress) -> Dataset:
    """With the user's roles, and any new rows."""
    dataset = dataset.with_roles(origin.options.roles())
    if origin.new_rows is None:
        return dataset
    return with_new_rows(dataset, read_new_rows(origin.new_rows, origin.options, dataset, progress))


def read_new_rows(path: Path, options: ReadOptions, known: Dataset, progress: Progress) -> Dataset:
    """`options` are those of the `known` table."""
    try:
        return read_unassigned(
            Origin(path, options.for_new_rows(without_new_rows(known))), progress
        )
    except InputError as error:
        # Its remedies are dropped, since they would act on the fitted table.
        raise InputError(
            message("In the new rows, {file}: {problem}", file=path.name, problem=error.message)
        ) from error


def read_unassigned(origin: Origin, progress: Progress = silent) -> Dataset:
    """The dataset with its guessed roles, before the user's are applied."""
    with reading_errors(origin):
        return _dataset(origin, open_source(origin, progress), progress)


@dataclass
class Preview:
    """As much as could be read: a file that fails still shows its lines and its sheets."""

    raw: str = ""
    sheets: tuple[str, ...] = ()
    dataset: Dataset | None = None
    partial: bool = False
    problem: Text = ""


def preview(origin: Origin, progress: Progress) -> Preview:
    result = Preview()
    try:
        with reading_errors(origin):
            source = open_source(origin, progress)
            result.sheets = source.sheets
            if isinstance(text := source.content, TextFile):
                text = replace(text, whole=False)
                start = next(text.chunks(PREVIEW_BYTES), b"")
                result.raw = _numbered(start)
                if text.size > 2 * PREVIEW_BYTES and not origin.options.transpose:
                    head = replace(TextFile.of(start.decode()), line_noun=text.line_noun)
                    notes = tuple(filter(None, [*source.notes, text.encoding_note()]))
                    source = replace(source, content=head, notes=notes)
                    result.partial = True
            result.dataset = _dataset(origin, source, progress)
    except InputError as error:
        result.problem = error.message
    return result


def _numbered(chunk: bytes) -> str:
    lines = chunk.split(b"\n", RAW_LINES)[:-1]
    starts = (line[:RAW_LINE_LENGTH].decode(errors="ignore").rstrip("\r") for line in lines)
    return "\n".join(f"{number:>3} │ {text}" for number, text in enumerate(starts, 1))


def _dataset(origin: Origin, source: Source, progress: Progress) -> Dataset:
    if count := source.options.sample:
        from pcagui.files.reading.large.random_sample import read_sample

        dataset = read_sample(origin.name, source, count, progress)
    else:
        cells = _cells(source, progress)
        cells.notes = [*source.notes, *cells.notes]
        dataset = build_dataset(origin.name, cells, source.options)
    for path in origin.options.join:
        roles = {name: role for name, role in origin.options.roles().items() if name in dataset}
        dataset = _joined(dataset.with_roles(roles), Path(path), progress)
    return dataset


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


def _joined(dataset: Dataset, path: Path, progress: Progress) -> Dataset:
    names = set(row_names(dataset))
    try:
        labels = read_unassigned(Origin(path), progress)
        # In a file of words alone, only the match can tell a header from a first row.
        if labels.columns[0].name in names:
            labels = read_unassigned(Origin(path, ReadOptions(header=False)), progress)
    except InputError as error:
        # Its remedies are dropped, since they would act on the labelled table.
        raise InputError(
            message("In the labels, {file}: {problem}", file=path.name, problem=error.message)
        ) from error
    return join_labels(dataset, labels)
