"""What the commands share: the files that they write, and the notes that they print."""

import os
import sys
from collections.abc import Container, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from pcagui.core.basics import silent
from pcagui.data.dataset import Dataset
from pcagui.files.atomic import atomic_file, check_target
from pcagui.files.descriptors import descriptor_of
from pcagui.files.export.csv_export import CsvWriter
from pcagui.results.result_table import renumbered
from pcagui.results.tables import TABLES
from pcagui.study.applying import apply_model
from pcagui.study.streaming import gathered
from pcagui.study.study import Study
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError, Note


def check_outputs(paths: Iterable[Path], inputs: list[Path], by_workers: Container[Path]) -> None:
    """Before the slow work starts. Those written `by_workers` may be empty folders."""
    seen = set()
    for path in paths:
        if path in by_workers:
            _check_for_workers(path, inputs)
        else:
            check_target(path, inputs)
        if path.resolve() in seen:
            raise InputError(
                message("Two outputs would both be written to {file}.", file=str(path))
            )
        seen.add(path.resolve())


def _check_for_workers(path: Path, inputs: list[Path]) -> None:
    if is_empty_folder(path):
        return
    if descriptor_of(path) is not None or (os.access(path, os.F_OK) and not path.is_file()):
        problem = message(
            "Cannot write {path}: a cluster writes to a file, or into an empty folder.",
            path=str(path),
        )
        raise InputError(problem)
    check_target(path, inputs)


def is_empty_folder(path: Path) -> bool:
    with suppress(OSError):
        return not any(path.iterdir())
    return False


def print_notes(notes: Iterable[Note]) -> None:
    for text in dict.fromkeys(map(str, notes)):
        print(tr("note: {text}", text=text), file=sys.stderr)


def write_rows(
    saved: Study,
    batches: Iterable[Dataset],
    wanted: list[tuple[str, Path]],
    *,
    european: bool,
    numbered: bool,
    start: int = 0,
) -> tuple[list[Note], list[Note]]:
    """Project each batch and write it. Gives the notes on the rows, and those on the files.

    With `numbered`, rows that have no name get their numbers in every batch, after `start`.
    """
    notes: list[Note] = []
    with ExitStack() as files:
        writers = [
            (name, CsvWriter(files.enter_context(atomic_file(path)), path.name, european))
            for name, path in wanted
        ]
        for batch in batches:
            fit = apply_model(saved.fit, batch, silent)
            notes = gathered(notes, fit.notes)
            for name, writer in writers:
                table = TABLES[name].make(Study(saved.plan, fit, source=saved.fit), silent)
                if table.remark:
                    notes = gathered(notes, [Note(table.remark)])
                unnamed = numbered and fit.dataset.row_name is None
                writer.write(renumbered(table, fit, start) if unnamed else table)
            start += len(batch)
    return notes, [note for _, writer in writers for note in writer.notes]
