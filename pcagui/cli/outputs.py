"""What the commands share: the files that they write, and the notes that they print."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from pcagui.core.basics import InputError
from pcagui.files.atomic import check_target
from pcagui.study.notes import Note
from pcagui.study.tables import TABLES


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
