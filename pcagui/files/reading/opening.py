"""From an Origin to a Dataset."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pcagui.core.basics import Progress, silent
from pcagui.data.dataset import Dataset
from pcagui.data.joining import join_labels
from pcagui.data.names import as_label
from pcagui.data.new_rows import with_new_rows, without_new_rows
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.building import build_dataset
from pcagui.files.reading.formats.sources import Source, open_source, reading_errors
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.several.combining import files_of, read_several
from pcagui.files.reading.several.part import Part
from pcagui.files.reading.several.spectra import are_spectra, table_of_spectra
from pcagui.files.reading.whole import read_cells
from pcagui.files.reading.widening import widened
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
        rows = read_unassigned(
            Origin(path, options.for_new_rows(without_new_rows(known))), progress
        )
    except InputError as error:
        # Its remedies are dropped, since they would act on the fitted table.
        raise InputError(
            message("In the new rows, {file}: {problem}", file=path.name, problem=error.message)
        ) from error
    for labels in options.join:
        if any(column.name not in rows for column in known.columns):
            with suppress(InputError):  # The labels need not know of these rows.
                rows = _joined(rows, Path(labels), progress)
    return rows


def read_unassigned(origin: Origin, progress: Progress = silent) -> Dataset:
    """The dataset with its guessed roles, before the user's are applied."""
    with reading_errors(origin):
        if origin.has_several_files:
            return _reshaped(read_several(origin, progress), origin.options, progress)
        dataset = _one_file(origin.name, open_source(origin, progress), progress)
        return _reshaped(dataset, origin.options, progress)


@dataclass
class Preview:
    """As much as could be read: a file that fails still shows its lines and its sheets."""

    raw: str = ""
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    """As they are before any widening."""
    dataset: Dataset | None = None
    partial: bool = False
    problem: Text = ""


def preview(origin: Origin, progress: Progress) -> Preview:
    result = Preview()
    try:
        with reading_errors(origin):
            is_several = origin.has_several_files
            first = replace(origin, source=files_of(origin).tables[0]) if is_several else origin
            source = open_source(first, progress)
            result.sheets = source.sheets
            if isinstance(text := source.content, TextFile):
                text = replace(text, whole=False)
                start = next(text.chunks(PREVIEW_BYTES), b"")
                result.raw = _numbered(start)
                is_needed_whole = is_several or origin.options.transpose or origin.options.widen
                if text.size > 2 * PREVIEW_BYTES and not is_needed_whole:
                    head = replace(TextFile.of(start.decode()), line_noun=text.line_noun)
                    notes = tuple(filter(None, [*source.notes, text.encoding_note()]))
                    source = replace(source, content=head, notes=notes)
                    result.partial = True
            if is_several:
                dataset = read_several(origin, progress)
            else:
                dataset = _one_file(origin.name, source, progress)
            result.columns = tuple(column.name for column in dataset.columns)
            result.dataset = _reshaped(dataset, origin.options, progress)
    except InputError as error:
        result.problem = error.message
    return result


def _numbered(chunk: bytes) -> str:
    lines = chunk.split(b"\n", RAW_LINES)[:-1]
    starts = (line[:RAW_LINE_LENGTH].decode(errors="ignore").rstrip("\r") for line in lines)
    return "\n".join(f"{number:>3} │ {text}" for number, text in enumerate(starts, 1))


def _one_file(name: str, source: Source, progress: Progress) -> Dataset:
    options = source.options
    if count := options.sample:
        from pcagui.files.reading.large.random_sample import read_sample

        return read_sample(name, source, count, progress)
    part = Part(as_label(name), read_cells(source, progress), options)
    if (options.like or options.combine) and are_spectra([part], options):
        return table_of_spectra(name, [part], options, progress)
    return build_dataset(name, part.cells, options)


def _reshaped(dataset: Dataset, options: ReadOptions, progress: Progress) -> Dataset:
    """Widened, and then joined to its labels."""
    if options.widen:
        dataset = widened(dataset, options)
    for path in options.join:
        roles = {name: role for name, role in options.roles().items() if name in dataset}
        dataset = _joined(dataset.with_roles(roles), Path(path), progress)
    return dataset


def _joined(dataset: Dataset, path: Path, progress: Progress) -> Dataset:
    names = set() if dataset.row_name is None else set(dataset.texts(dataset.row_name))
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
