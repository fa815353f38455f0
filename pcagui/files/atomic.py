"""Write a file whole or not at all."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pcagui.files.descriptors import descriptor_of
from pcagui.text.message import message
from pcagui.text.notes import InputError

ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION = 5, 32, 33
"""What Windows says to the replacing of a file that another program holds open."""


class FileInUseError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            message(
                "Cannot write {path}: it is open in another program. "
                "Close it there, or use another name.",
                path=str(path),
            )
        )
        self.path = path


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a target that cannot be written, or that is one of the inputs under any name."""
    with writing_errors(path):
        if path.is_dir():
            raise InputError(message("Cannot write {path}: it is a folder.", path=str(path)))
        if not path.parent.is_dir():
            raise InputError(
                message(
                    "Cannot write {path}: the folder {folder} does not exist.",
                    path=str(path),
                    folder=str(path.parent),
                )
            )
        with suppress(FileNotFoundError):
            path.stat()  # It tells of a loop of links, which `exists` takes for a free name.
        is_descriptor = descriptor_of(path) is not None
        if not path.exists():
            if is_descriptor:  # Later, a file of our own could have been given that number.
                raise InputError(
                    message("Cannot write {path}: that descriptor is not open.", path=str(path))
                )
            return
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(
                message(
                    "{path} is the input file, and is not overwritten. Name another.",
                    path=str(path),
                )
            )
        if not (is_descriptor or os.access(path, os.W_OK)):
            raise InputError(message("Cannot write {path}: it is read-only.", path=str(path)))


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """An empty draft, which can seek and be read. It goes to `path` only if the block ends well."""
    with writing_errors(path):
        if (descriptor := descriptor_of(path)) is not None:
            # Opened afresh, it would lose its place in the file, and what `>>` had asked for.
            with open(descriptor, "wb", closefd=False) as device, _copied_to(device) as draft:
                yield draft
        elif path.exists() and not path.is_file():  # A pipe or a terminal cannot be replaced.
            with path.open("wb") as device, _copied_to(device) as draft:
                yield draft
        else:
            with _replacing(path) as draft:
                yield draft


@contextmanager
def _copied_to(device: BinaryIO) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        shutil.copyfileobj(draft, device)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()
    draft = draft_beside(target)
    try:
        with draft.open("x+b") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        try:
            draft.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", 0) in (ACCESS_DENIED, SHARING_VIOLATION, LOCK_VIOLATION):
                raise FileInUseError(path) from error
            raise
    finally:
        draft.unlink(missing_ok=True)


def draft_beside(target: Path) -> Path:
    """A new, hidden name on the same disk, from which a move replaces the target at one stroke."""
    return target.with_name(f".{uuid.uuid4().hex}.part")


@contextmanager
def writing_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            message(
                "Cannot write {path}: {reason}.",
                path=str(path),
                reason=error.strerror or str(error),
            )
        ) from error
