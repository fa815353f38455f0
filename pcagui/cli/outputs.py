"""What the commands share: the files that they write, and the notes that they print."""

import sys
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
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError, Note


def check_outputs(paths: Iterable[Path], inputs: list[Path]) -> None:
    """Before the slow work starts."""
    seen = set()
    for path in paths:
        check_target(path, inputs)
        if path.resolve() in seen:
            raise InputError(
                message("Two outputs would both be written to {file}.", file=str(path))
            )
        seen.add(path.resolve())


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
) -> tuple[list[Note], list[Note]]:
    """Project each batch and write it. Gives the notes on the rows, and those on the files.

    With `numbered`, rows that have no name get their numbers in every batch.
    """
    notes: list[Note] = []
    start = 0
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
