"""A table in several files, none of which is held whole, and each of which any worker may read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate, chain
from typing import TypeVar

import numpy as np

from pcagui.core.basics import Indices, Progress
from pcagui.data.dataset import Dataset, Sample
from pcagui.data.origin import Origin, one_or_several
from pcagui.files.reading.formats.sources import reading_errors
from pcagui.files.reading.large.batches import refuse_pipe
from pcagui.files.reading.large.excerpts import excerpt, stacked_excerpts
from pcagui.files.reading.large.part_reader import PartFile, PartReader, Report, outline_of
from pcagui.files.reading.large.random_sample import sample_note, with_sample
from pcagui.files.reading.large.workers import Workers
from pcagui.files.reading.several.combining import files_of, passed_over_notes, short_names
from pcagui.files.reading.several.part import gathered_notes, misfit
from pcagui.files.reading.values.decimals import NAME_DECIMAL
from pcagui.study.streaming import gathered
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import Note
from pcagui.text.wording import quoted

Given = TypeVar("Given")
Result = TypeVar("Result")
Batches = Iterator[Dataset]


class Parts:
    def __init__(self, origin: Origin, workers: Workers, progress: Progress) -> None:
        self._origin = origin
        self.workers = workers
        self._progress = progress
        with reading_errors(origin):
            paths, self._others = files_of(origin)
        self.files: list[PartFile] = []
        for path, name in zip(paths, short_names(paths), strict=True):
            with reading_errors(Origin(path)):
                refuse_pipe(path)
                self.files.append(PartFile(path.absolute(), name, PartFile.stamp_of(path)))
        self._reports: list[Report] = []
        """Of the last full pass."""

    @cached_property
    def outline(self) -> Dataset:
        # Whether a path is a folder is asked again by the worker, wherever that was started.
        paths = [path.absolute() for path in self._origin.paths]
        origin = replace(self._origin, source=one_or_several(paths))
        return self._once(partial(outline_of, origin), self.files)

    @cached_property
    def _reader(self) -> PartReader:
        return PartReader(self.outline, self._origin.options)

    @property
    def notes(self) -> list[Note]:
        text = message("The file was streamed.")
        if (name := self.outline.file_column) is not None:
            text = plural(
                "Streamed {count:,} file. The label {name} names it.",
                "Streamed {count:,} files as one table. The label {name} says which file each "
                "row is from.",
                len(self.files),
                name=quoted(name),
            )
        notes = [Note(text), *passed_over_notes(self._others)]
        pairs = zip(self.files, self._reports, strict=True)
        own = ((file.name, note) for file, report in pairs for note in report.notes)
        return gathered(notes, gathered_notes(own))

    def starts(self) -> list[int]:
        """How many rows come before each part, and then how many there are. It may take a pass."""
        if not self._reports:
            list(self.each(message("Counting the rows"), _nothing))
        return [0, *accumulate(report.rows for report in self._reports)]

    def each(self, stage: Message, job: Callable[[Batches], Result]) -> Iterator[Result]:
        return self.each_given(stage, partial(_given_nothing, job), [None] * len(self.files))

    def each_given(
        self, stage: Message, job: Callable[[Given, Batches], Result], given: Sequence[Given]
    ) -> Iterator[Result]:
        """As `each`, with one more argument for each part."""
        items = list(zip(self.files, given, strict=True))
        names = [file.name for file in self.files]
        reports: list[Report] = []
        for result, report in self.workers.map(partial(_do, self._reader, job), items, names):
            reports.append(report)
            self._progress(stage, len(reports) / len(items))
            yield result
        self._conclude(reports)

    def in_turn(self, stage: Message, job: Callable[[Batches], Result]) -> Result:
        self._progress(stage, 0)
        return self._once(partial(_do_all, self._reader, job), self.files)

    def batches(self, stage: Message) -> Batches:
        """All of them, read in this process."""
        reports: list[Report] = []
        for file in self.files:
            reports.append(Report())
            yield from self._reader.batches(file, reports[-1])
            self._progress(stage, len(reports) / len(self.files))
        self._conclude(reports)

    def sample(self, count: int, seed: int) -> Dataset:
        """A simple random sample, or the whole table if that has no more rows."""
        starts = self.starts()
        total = starts[-1]
        rows = np.sort(np.random.default_rng(seed).choice(total, min(count, total), replace=False))
        by_part = np.split(rows, np.searchsorted(rows, starts[1:-1]))
        wanted = [own - start for own, start in zip(by_part, starts, strict=False)]
        pieces = self.each_given(message("Sampling the rows"), _excerpts, wanted)
        dataset = stacked_excerpts(self.outline, list(chain.from_iterable(pieces)))
        if len(rows) == total:
            return replace(dataset, reading_notes=tuple(self.notes))
        dataset = replace(dataset, reading_notes=(sample_note(len(rows), total), *self.notes))
        return with_sample(dataset, Sample(total, seed, rows.astype(np.intp)))

    def _once(self, work: Callable[[Given], Result], item: Given) -> Result:
        (result,) = self.workers.map(work, [item], [self._origin.title])
        return result

    def _conclude(self, reports: list[Report]) -> None:
        """With two marks about, a part in which 1,250 can be read in two ways is in doubt."""
        pairs = zip(self.files, reports, strict=True)
        marks = [(file.name, report.decimal) for file, report in pairs if report.decimal]
        if odd := [name for name, mark in marks if mark != marks[0][1]]:
            reason = message("Its decimal mark is not that of {file}.", file=marks[0][0])
            raise misfit(odd, reason, NAME_DECIMAL)
        self._reports = reports


def _do(
    reader: PartReader, job: Callable[[Given, Batches], Result], item: tuple[PartFile, Given]
) -> tuple[Result, Report]:
    file, given = item
    report = Report()
    return job(given, reader.batches(file, report)), report


def _do_all(reader: PartReader, job: Callable[[Batches], Result], files: list[PartFile]) -> Result:
    return job(batch for file in files for batch in reader.batches(file, Report()))


def _given_nothing(job: Callable[[Batches], Result], given: None, batches: Batches) -> Result:
    return job(batches)


def _nothing(batches: Batches) -> None:
    for _ in batches:
        pass


def _excerpts(rows: Indices, batches: Batches) -> list[Dataset]:
    found, start = [], 0
    for batch in batches:
        own = rows[(start <= rows) & (rows < start + len(batch))]
        if len(own):
            found.append(excerpt(batch, own - start))
        start += len(batch)
    return found
