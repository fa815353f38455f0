"""Read one part of a table in batches, with the roles and conventions that all its parts share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from pcagui.core.basics import Mask
from pcagui.data.dataset import Categories, Dataset, Role
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.building import build_dataset, named_columns
from pcagui.files.reading.cells import NO_ROWS, Cells
from pcagui.files.reading.formats.sources import open_source, reading_errors
from pcagui.files.reading.large.agreement import READ_WHOLE, Agreement, number_lead
from pcagui.files.reading.large.batches import (
    cell_batches,
    changed_error,
    matched_to,
    with_chosen_roles,
)
from pcagui.files.reading.large.excerpts import excerpt
from pcagui.files.reading.several.part import Part, differing_columns, misfit
from pcagui.files.reading.several.spectra import are_spectra
from pcagui.files.reading.several.stacking import (
    columns_of_mixed_kind,
    stacked_table,
    with_file_column,
)
from pcagui.study.streaming import gathered
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import in_file, quoted

FEWEST_PARTS_JUDGED, MOST_PARTS_JUDGED = 3, 100
ROWS_JUDGED = 1000
OUTLINE_ROWS = 100


@dataclass(frozen=True)
class PartFile:
    path: Path
    name: str
    stamp: tuple[int, int]
    """Its size and time, which unlike its inode are the same from every machine."""

    @staticmethod
    def stamp_of(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            with reading_errors(Origin(self.path)):
                yield
        except InputError as error:
            raise InputError(in_file(self.name, error.message), *error.remedies) from error

    def cells(self, options: ReadOptions) -> Iterator[Part]:
        self._require_unchanged()
        with self.named_in_errors():
            source = open_source(Origin(self.path, options))
            rows = 0
            for cells, _ in cell_batches(source):
                if cells.value_labels:
                    problem = message("A part with value labels cannot be streamed.")
                    raise InputError(problem, READ_WHOLE)
                if len(cells.numbers):
                    cells.notes = [*source.notes, *cells.notes]
                    rows += len(cells.numbers)
                    yield Part(self.name, cells, source.options)
            if not rows:
                raise InputError(NO_ROWS)
        self._require_unchanged()

    def _require_unchanged(self) -> None:
        try:
            stamp = self.stamp_of(self.path)
        except OSError as error:
            problem = message(
                "{path} is gone, or a worker cannot reach it. Every worker needs the parts under "
                "the same paths.",
                path=str(self.path),
            )
            raise InputError(problem) from error
        if stamp != self.stamp:
            raise changed_error(self.name)


@dataclass
class Report:
    """What reading a part has shown."""

    rows: int = 0
    notes: list[Note] = field(default_factory=list)
    decimal: str | None = None
    """None if its numbers show no mark."""

    def add(self, cells: Cells) -> None:
        self.rows += len(cells.numbers)
        if cells.conventions.marks_seen:
            self.decimal = cells.conventions.decimal


def outline_of(origin: Origin, files: Sequence[PartFile]) -> Dataset:
    """A few rows, with the roles and conventions that the starts of the first parts give."""
    options = origin.options
    starts = _starts(files, options)
    if not origin.has_several_files:
        dataset = build_dataset(origin.name, starts[0].cells, options)
    elif are_spectra(starts, options):
        raise InputError(
            message("These files seem to be spectra, which cannot be streamed."),
            remedy(message("Read them as parts"), combine="parts"),
        )
    else:
        if mixed := columns_of_mixed_kind(starts):  # Read as labels, they keep their spelling.
            starts = _starts(files, options.with_roles(dict.fromkeys(mixed, Role.LABEL)))
        dataset = stacked_table(origin.name, starts, options)
    rows = np.linspace(0, len(dataset) - 1, min(len(dataset), OUTLINE_ROWS)).round()
    return excerpt(with_chosen_roles(dataset, options), rows.astype(np.intp))


def _starts(files: Sequence[PartFile], options: ReadOptions) -> list[Part]:
    starts: list[Part] = []
    for file in files[:MOST_PARTS_JUDGED]:
        starts.append(next(file.cells(options)))
        rows = sum(len(each.cells.numbers) for each in starts)
        if len(starts) >= FEWEST_PARTS_JUDGED and rows >= ROWS_JUDGED:
            break
    return starts


@dataclass(frozen=True)
class PartReader:
    outline: Dataset
    options: ReadOptions

    def batches(self, file: PartFile, report: Report) -> Iterator[Dataset]:
        outline = self.outline
        agreement = Agreement(outline, outline, self.options)
        lead = np.zeros(len(outline.columns), np.intp)
        for part in file.cells(agreement.options):
            report.add(part.cells)
            with file.named_in_errors():
                batch = named_columns(outline.name, part.cells, part.options)
            report.notes = gathered(report.notes, batch.reading_notes)
            self._require_same_columns(batch, file)
            batch = self._with_file_column(replace(batch, reading_notes=()), file)
            if not self.options.like:
                with file.named_in_errors():
                    agreement.follow(batch)
            batch = matched_to(outline, batch)
            lead += number_lead(batch)
            yield batch
        self._require_numbers(lead < 0, file)
        if not self.options.like:
            with file.named_in_errors():
                agreement.conclude()

    def _require_same_columns(self, batch: Dataset, file: PartFile) -> None:
        """A column with neither a name nor a value is only a stray delimiter."""
        usual = [c.name for c in self.outline.columns if c.name != self.outline.file_column]
        known = set(usual)
        own = (c.name for c in batch.columns if not (c.unnamed and c.role is Role.IGNORED))
        lacking = [name for name in usual if name not in batch]
        extra = [name for name in own if name not in known]
        if lacking or extra:
            raise misfit([file.name], differing_columns(lacking, extra))

    def _with_file_column(self, batch: Dataset, file: PartFile) -> Dataset:
        if (name := self.outline.file_column) is None:
            return batch
        return with_file_column(batch, name, Categories(np.zeros(len(batch), np.intp), [file.name]))

    def _require_numbers(self, is_wordy: Mask, file: PartFile) -> None:
        chosen = () if self.options.like else self.options.use
        for index in self.outline.analysed:
            if is_wordy[index] and (name := self.outline.columns[index].name) not in chosen:
                reason = message("Its {name} holds mostly text.", name=quoted(name))
                raise misfit([file.name], reason)
