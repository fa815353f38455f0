"""Read a table that is too large to hold, one batch of rows at a time."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcagui.core.basics import Progress
from pcagui.core.memory_limit import SURELY_THERE, memory
from pcagui.data.dataset import Dataset, Role
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.roles import FullColumns, guess_roles
from pcagui.files.reading.building import named_columns, without_spacers
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.sources import Source, open_source, reading_errors
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.large.agreement import READ_WHOLE, Agreement
from pcagui.files.reading.rows.delimited import delimited_batches
from pcagui.files.reading.structure.layout import find_layout
from pcagui.files.reading.values.text_columns import ConflictError
from pcagui.study.streaming import RolesRevisedError
from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError

MOST_BYTES_HELD = 2**31
SHARE_HELD = 1 / 6


def is_worth_streaming(origin: Origin) -> bool:
    """Whether the table can be read in batches, and would be a burden if it were not."""
    with reading_errors(origin):
        # A file under 16 MB is never a burden, even as compressed Parquet.
        if not (origin.path and origin.path.is_file() and origin.path.stat().st_size > 2**24):
            return False
        source = open_source(origin)
        content = source.content
        size, burden = 0, max(SURELY_THERE, min(MOST_BYTES_HELD, SHARE_HELD * memory()))
        if isinstance(content, Parquet):
            size = 8 * content.rows * content.columns
        elif isinstance(content, TextFile) and 4 * content.size > burden:
            layout = find_layout(replace(content, whole=False), source.options)
            typical = np.mean([len(",".join(row.cells)) + 1 for row in layout.sample[:100]])
            size = int(8 * layout.shape.width * content.size / typical)
    return size > burden


def refuse_pipe(path: Path) -> None:
    if path.is_fifo():
        raise InputError(message("A pipe cannot be streamed, since it is read more than once."))


def cell_batches(source: Source) -> Iterator[tuple[Cells, float]]:
    content = source.content
    if isinstance(content, TextFile):
        return delimited_batches(replace(content, whole=False), source.options)
    return content.batches() if isinstance(content, Parquet) else iter([(content, 1.0)])


class Stream:
    """A table that is read from start to end, as often as needed, and is the same each time."""

    def __init__(self, origin: Origin, progress: Progress) -> None:
        assert origin.path is not None
        with reading_errors(origin):
            refuse_pipe(origin.path)
        self._origin, self._path = origin, origin.path
        self._progress = progress
        self._stamp = self._present_stamp()
        self._revised: Dataset | None = None
        """The first batch, with the roles that all the rows have borne out."""

    def batches(self, stage: Message) -> Iterator[Dataset]:
        """Roles are guessed from the first batch. If the rest overturn them, the first full pass
        ends in RolesRevisedError, and the next has them right."""
        self._require_unchanged()
        with reading_errors(self._origin):
            source = open_source(self._origin)
            batches = cell_batches(source)
            cells, done = next(batches)
            cells.notes = [*source.notes, *cells.notes]
            options = source.options
            unguessed = without_spacers(named_columns(self._origin.name, cells, options), options)
            first = self._revised or _with_roles(unguessed, options, {})
            agreement = Agreement(unguessed, first, options)
            is_checked = bool(self._revised or options.like)
            yield first
            self._progress(stage, done)
            for cells, done in batches:
                if len(cells.numbers):
                    batch = self._read(cells, agreement)
                    if not is_checked:
                        agreement.follow(batch)
                    yield matched_to(first, batch)
                self._progress(stage, done)
        self._require_unchanged()
        if not is_checked:
            self._revised = _with_roles(unguessed, options, agreement.conclude())
            if _roles(self._revised) != _roles(first):
                raise RolesRevisedError

    def _read(self, cells: Cells, agreement: Agreement) -> Dataset:
        try:
            return named_columns(self._origin.name, cells, agreement.options)
        except ConflictError as error:
            if self._origin.options.like:
                raise
            raise InputError(
                message("From {place} on: {problem}", place=cells.place(0), problem=error.message),
                READ_WHOLE,
            ) from error

    def _present_stamp(self) -> tuple[int, ...]:
        with reading_errors(self._origin):
            status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _require_unchanged(self) -> None:
        if self._present_stamp() != self._stamp:
            raise changed_error(self._origin.title)


def changed_error(file: Text) -> InputError:
    return InputError(
        message(
            "{file} changed while it was being read. Try again when nothing is writing to it.",
            file=file,
        )
    )


def _with_roles(unguessed: Dataset, options: ReadOptions, full: FullColumns) -> Dataset:
    return with_chosen_roles(guess_roles(unguessed, full=full), options)


def with_chosen_roles(dataset: Dataset, options: ReadOptions) -> Dataset:
    roles = options.roles()
    if options.like:
        roles = {c.name: c.role for c in options.like.columns if c.name in dataset}
    # An analysed column's numbers may be yet to come.
    columns = (
        replace(c, numeric=c.numeric or roles.get(c.name) is Role.ANALYSED) for c in dataset.columns
    )
    return replace(dataset, columns=tuple(columns)).with_roles(roles)


def _roles(dataset: Dataset) -> list[Role]:
    return [column.role for column in dataset.columns]


def matched_to(first: Dataset, batch: Dataset) -> Dataset:
    """With the columns of `first`, in their order and with their roles."""
    places = [batch.index(column.name) for column in first.columns]
    columns = tuple(
        replace(batch.columns[place], role=known.role, guess=known.guess, numeric=known.numeric)
        for place, known in zip(places, first.columns, strict=True)
    )
    whole = places == list(range(len(batch.columns)))
    return replace(
        batch, columns=columns, numbers=batch.numbers if whole else batch.numbers[:, places]
    )
