"""Tables of rows that a cluster writes: a piece for each part, and all of them or none."""

import codecs
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pcagui.cli.outputs import is_empty_folder, write_rows
from pcagui.data.dataset import Dataset
from pcagui.files.atomic import atomic_file, draft_beside, writing_errors
from pcagui.files.reading.large.parts import Parts
from pcagui.study.streaming import gathered
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note

WHOLE = "whole"
REMOVING_SECONDS = 5


def write_parts(
    saved: Study, parts: Parts, wanted: list[tuple[str, Path]], *, european: bool, numbered: bool
) -> tuple[list[Note], list[Note]]:
    """As `write_rows`. The pieces gather in a hidden folder beside each target."""
    count = len(parts.files)
    starts = parts.starts()[:-1] if numbered else [0] * count
    about_rows: list[Note] = []
    about_files: list[Note] = []
    with ExitStack() as stack:
        drafts = [stack.enter_context(_draft_of(path)) for _, path in wanted]
        places = [(name, d, path.name) for (name, path), d in zip(wanted, drafts, strict=True)]
        job = partial(_write_piece, saved, places, european, numbered)
        for rows, files in parts.each_given(message("Projecting"), job, list(enumerate(starts))):
            about_rows, about_files = gathered(about_rows, rows), [*about_files, *files]
        for (_, path), draft in zip(wanted, drafts, strict=True):
            pieces = [draft / str(index) / path.name for index in range(count)]
            if is_empty_folder(path):
                with writing_errors(path):
                    _collect(pieces, [file.path.stem for file in parts.files], draft / WHOLE)
            else:
                list(parts.workers.map(partial(_join, pieces), [draft / WHOLE], [path.name]))
        for (_, path), draft in zip(wanted, drafts, strict=True):
            with writing_errors(path):
                _put_in_place(draft / WHOLE, path.resolve())
    return about_rows, list({note.message.values["file"]: note for note in about_files}.values())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = draft_beside(path.resolve())
    try:
        with writing_errors(path):
            draft.mkdir()
        yield draft
    finally:
        # Under another name, it is out of reach of any worker that is still writing.
        with suppress(OSError):
            draft = draft.rename(draft.with_suffix(".gone"))
        _remove(draft)


def _remove(folder: Path) -> None:
    """Windows keeps a file for as long as a worker has it open, so this tries for a while."""
    deadline = time.monotonic() + REMOVING_SECONDS
    while folder.exists() and time.monotonic() < deadline:
        shutil.rmtree(folder, ignore_errors=True)
        time.sleep(0.05)


def _write_piece(
    saved: Study,
    places: list[tuple[str, Path, str]],
    european: bool,
    numbered: bool,
    given: tuple[int, int],
    batches: Iterator[Dataset],
) -> tuple[list[Note], list[Note]]:
    """It can be run again after a worker is lost, since a piece too is written whole or not."""
    index, start = given
    wanted = [(name, draft / str(index) / file) for name, draft, file in places]
    for _, piece in wanted:
        try:
            piece.parent.mkdir(exist_ok=True)
        except OSError as error:
            problem = message(
                "A worker cannot write in {folder}: {reason}. Every worker needs that folder "
                "under the same path.",
                folder=str(piece.parents[2]),
                reason=error.strerror or str(error),
            )
            raise InputError(problem) from error
    return write_rows(saved, batches, wanted, european=european, numbered=numbered, start=start)


def _collect(pieces: list[Path], stems: list[str], folder: Path) -> None:
    folder.mkdir()
    digits = len(str(len(pieces)))
    for number, (piece, stem) in enumerate(zip(pieces, stems, strict=True), 1):
        piece.rename(folder / f"{number:0{digits}}-{stem}.csv")


def _join(pieces: list[Path], whole: Path) -> None:
    """With one header, and one byte order mark if any piece needed it."""
    with atomic_file(whole) as joined:
        if any(map(_is_marked, pieces)):
            joined.write(codecs.BOM_UTF8)
        for index, piece in enumerate(pieces):
            with piece.open("rb") as source:
                header = _header(source)
                if index == 0:
                    joined.write(header.removeprefix(codecs.BOM_UTF8))
                shutil.copyfileobj(source, joined)


def _is_marked(piece: Path) -> bool:
    with piece.open("rb") as source:
        return source.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8


def _header(source: BinaryIO) -> bytes:
    header = source.readline()
    while header.count(b'"') % 2 and (more := source.readline()):  # A name may have two lines.
        header += more
    return header


def _put_in_place(whole: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, whole)
    if target.is_dir():  # Windows would not replace even an empty one.
        target.rmdir()
    whole.replace(target)
