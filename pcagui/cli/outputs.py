"""What the commands share: the files that they write, and the notes that they print."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from pcagui.core.basics import silent
from pcagui.data.dataset import Dataset
from pcagui.files.atomic import atomic_file, check_target
from pcagui.files.export.csv_export import CsvWriter
from pcagui.results.result_table import renumbered
from pcagui.results.tables import TABLES
from pcagui.study.applying import apply_model
from pcagui.study.streaming import gathered
from pcagui.study.study import Study
from pcagui.text.notes import InputError, Note


def tables_wanted(options: Namespace) -> dict[str, Path]:
    return {title: path for title in TABLES if (path := getattr(options, title, None))}


def check_outputs(paths: Iterable[Path], inputs: list[Path]) -> None:
    """Before the slow work starts."""
    seen = set()
    for path in paths:
        check_target(path, inputs)
        if path.resolve() in seen:
            raise InputError(f"Two outputs would both be written to {path}.")
        seen.add(path.resolve())


def print_notes(notes: Iterable[Note]) -> None:
    for text in dict.fromkeys(map(str, notes)):
        print(f"note: {text}", file=sys.stderr)


def write_rows(
    saved: Study,
    batches: Iterable[Dataset],
    wanted: dict[str, Path],
    *,
    european: bool,
    numbered: bool,
) -> tuple[list[Note], list[Note]]:
    """Project each batch and write it. Gives the notes on the rows, and those on the files.

    With `numbered`, rows that have no name get their numbers in every batch.
    """
    notes: list[Note] = []
    start = 0
    with ExitStack() as files:
        writers = {
            title: CsvWriter(files.enter_context(atomic_file(path)), path.name, european)
            for title, path in wanted.items()
        }
        for batch in batches:
            fit = apply_model(saved.fit, batch, silent)
            notes = gathered(notes, fit.notes)
            for title, writer in writers.items():
                table = TABLES[title].make(Study(saved.plan, fit, source=saved.fit), silent)
                notes = gathered(notes, [Note(table.remark)] * bool(table.remark))
                unnamed = numbered and fit.dataset.row_name is None
                writer.write(renumbered(table, fit, start) if unnamed else table)
            start += len(batch)
    return notes, [note for writer in writers.values() for note in writer.notes]
