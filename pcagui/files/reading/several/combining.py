"""Read each file, and combine them as parts of a table or as spectra."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pcagui.core.basics import Progress
from pcagui.core.memory_limit import require_memory
from pcagui.data.dataset import Dataset, Role
from pcagui.data.folders import Listing, listing
from pcagui.data.names import as_label
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import NO_ROWS
from pcagui.files.reading.formats.sources import open_source, reading_errors
from pcagui.files.reading.several.part import Part
from pcagui.files.reading.several.spectra import are_spectra, table_of_spectra
from pcagui.files.reading.several.stacking import columns_of_mixed_kind, stacked_table
from pcagui.files.reading.size_limits import BYTES_PER_CELL
from pcagui.files.reading.values.decimals import NAME_DECIMAL
from pcagui.files.reading.whole import read_cells
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import in_file, named

MOST_FILES = 100_000
BYTES_TO_JUDGE_BY = 2**24


def read_several(origin: Origin, progress: Progress) -> Dataset:
    options = origin.options
    if options.sample:
        raise InputError(message("A sample can be taken of one file, but not of several."))
    files, others = files_of(origin)
    parts = _read_parts(files, options, progress)
    if are_spectra(parts, options):
        dataset = table_of_spectra(origin.name, parts, options, progress)
    else:
        if mixed := columns_of_mixed_kind(parts):  # Read as labels, they keep their spelling.
            parts.clear()
            parts = _read_parts(
                files, options.with_roles(dict.fromkeys(mixed, Role.LABEL)), progress
            )
        dataset = stacked_table(origin.name, parts, options)
    return replace(dataset, reading_notes=(*dataset.reading_notes, *passed_over_notes(others)))


def passed_over_notes(others: list[Path]) -> list[Note]:
    if not others:
        return []
    text = plural(
        "Passed over {names}, which is not named like a table.",
        "Passed over {names}, which are not named like tables.",
        len(others),
        names=named([path.name for path in others]),
    )
    return [Note(text)]


def files_of(origin: Origin) -> Listing:
    """A file of labels that is joined may lie among the others, and is not one of them."""
    tables, others = listing(origin.paths)
    if len(tables) > MOST_FILES:
        raise InputError(
            message(
                "There are {files:,} files, and the limit is {most:,}.",
                files=len(tables),
                most=MOST_FILES,
            )
        )
    joined = {os.path.realpath(path) for path in origin.options.join}
    files: dict[str, Path] = {}
    for path in tables:
        if (real := os.path.realpath(path)) in files:
            raise InputError(message("{file} is given twice.", file=path.name))
        if real not in joined:
            files[real] = path
    if not files:
        raise InputError(
            message(
                "No file directly in {folder} is named like a table, as “.csv” is. Choose the "
                "files themselves.",
                folder=origin.name,
            )
        )
    return Listing(list(files.values()), others)


def _read_parts(files: list[Path], options: ReadOptions, progress: Progress) -> list[Part]:
    parts: list[Part] = []
    stage = message("Reading the files")

    def within(_: object, fraction: float) -> None:
        progress(stage, (len(parts) + fraction) / len(files))

    sizes = [path.stat().st_size if path.exists() else 0 for path in files]
    total = sum(sizes)
    cells = done = 0
    for path, name, size in zip(files, short_names(files), sizes, strict=True):
        within(stage, 0)
        parts.append(_read_part(Origin(path, options), name, within))
        cells += parts[-1].cells.numbers.size
        done += size
        _check_size(cells * total // done if done > BYTES_TO_JUDGE_BY else cells)
    return _with_one_decimal_mark(parts, files, options, progress)


def _with_one_decimal_mark(
    parts: list[Part], files: list[Path], options: ReadOptions, progress: Progress
) -> list[Part]:
    """A file in which 1,250 can be read in two ways is read as the files that leave no doubt."""
    guessed = [index for index, part in enumerate(parts) if part.cells.is_decimal_guessed]
    sure = [part.cells.conventions for part in parts if not part.cells.is_decimal_guessed]
    marks = {each.decimal for each in sure if each.marks_seen}
    if guessed and len(marks or {parts[i].cells.conventions.decimal for i in guessed}) > 1:
        problem = message(
            "The numbers in {file} can be read in two ways, and the files do not all seem to have "
            "the same decimal mark.",
            file=parts[guessed[0]].name,
        )
        raise InputError(problem, NAME_DECIMAL)
    for mark in marks:
        for index in guessed:
            origin = Origin(files[index], replace(options, decimal=mark))
            parts[index] = _read_part(origin, parts[index].name, progress)
    return parts


def _read_part(origin: Origin, name: str, progress: Progress) -> Part:
    try:
        with reading_errors(origin):
            source = open_source(origin, progress)
            cells = read_cells(source, progress)
        if not len(cells.numbers):
            raise InputError(NO_ROWS)
    except InputError as error:
        remedies = (each for each in error.remedies if "sample" not in each.options)
        raise InputError(in_file(name, error.message), *remedies) from error
    return Part(name, cells, source.options)


def short_names(files: list[Path]) -> list[str]:
    if max(Counter(path.name for path in files).values()) == 1:
        return [as_label(path.name) for path in files]
    whole = [path.absolute() for path in files]
    with suppress(ValueError):  # They may be on different drives.
        shared = os.path.commonpath(whole)
        whole = [path.relative_to(shared) for path in whole]
    return [as_label(path.as_posix()) for path in whole]


def _check_size(cells: int) -> None:
    job = message("Together, the files' {cells:,} cells or so", cells=cells)
    require_memory(BYTES_PER_CELL * cells, job, message("Choose fewer files."))
