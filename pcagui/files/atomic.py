"""Write a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pcagui.core.basics import InputError


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a target that cannot be written, or that is one of the inputs under any name."""
    with _reported(path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
        if not path.exists():
            return
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{path} is the input file, and is not overwritten. Name another.")
        if not os.access(path, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only.")


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` only if the block ends well."""
    with _reported(path):
        if path.exists() and not path.is_file():
            with path.open("wb") as device:  # A pipe or a terminal cannot be replaced.
                yield device
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
