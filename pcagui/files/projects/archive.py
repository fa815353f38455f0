"""A zip of one JSON document and the plain arrays that it names."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO, Generic, TypeVar, get_args

import msgspec
import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from pcagui.core.basics import Progress
from pcagui.core.memory_limit import memory
from pcagui.files.atomic import atomic_file
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.version import __version__

Content = TypeVar("Content")
VERSION = 2
INDEX = "project.json"
MOST_JSON_BYTES = 2**28
MOST_COMPRESSED_BYTES = 2**24
"""Measurements hardly shrink, so a large array is not worth the wait."""
STEP_BYTES = 2**23
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError),
    *(msgspec.ValidationError, RuntimeError, OverflowError, SyntaxError, TokenError),
)


@dataclass(frozen=True)
class Format(Generic[Content]):
    name: str
    schema: type[Content]
    earlier: Mapping[int, tuple[type, Callable[[Any], Content]]]
    """By version: its schema, and what brings that up to date."""


def write_archive(path: Path, kind: Format[Content], content: Content, progress: Progress) -> None:
    arrays: dict[str, NDArray[Any]] = {}

    def stored(array: NDArray[Any]) -> str:
        name = f"arrays/{len(arrays)}.npy"
        arrays[name] = array
        return name

    fields = msgspec.to_builtins(content, enc_hook=stored)
    heading = {"format": kind.name, "version": VERSION, "written_by": __version__}
    index = json.dumps(heading | fields, allow_nan=False).encode()
    _check_size(path, len(index), sum(array.nbytes for array in arrays.values()))
    with atomic_file(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(INDEX, index, zipfile.ZIP_DEFLATED, compresslevel=1)
        for name, array in arrays.items():
            small = array.nbytes <= MOST_COMPRESSED_BYTES
            archive.compression = zipfile.ZIP_DEFLATED if small else zipfile.ZIP_STORED
            with archive.open(name, "w", force_zip64=not small) as member:
                _write_array(member, array, message("Writing {file}", file=path.name), progress)


def _write_array(member: Any, array: NDArray[Any], stage: Message, progress: Progress) -> None:
    """In steps, and in the order that it has in memory: `np.save` could not be cancelled."""
    by_column = array.ndim == 2 and array.strides[0] < array.strides[1]
    header = {"descr": array.dtype.str, "fortran_order": by_column, "shape": array.shape}
    npy.write_array_header_1_0(member, header)
    lines = array.T if by_column else array
    step = max(1, STEP_BYTES // max(1, lines[:1].nbytes))
    for start in range(0, len(lines), step):
        progress(stage, start / len(lines))
        member.write(lines[start : start + step].tobytes())


def read_archive(path: Path, kind: Format[Content], progress: Progress) -> Content:
    """The content in today's schema, with every field of the type that it declares."""
    try:
        with path.open("rb") as stream:
            return _read(stream, path, kind, progress)
    except FileNotFoundError:
        raise InputError(message("The file {file} does not exist.", file=str(path))) from None
    except InputError:
        raise
    except DAMAGE as error:
        raise damaged(path, str(error)) from error
    except OSError as error:
        reason = str(error.strerror or error)
        raise InputError(
            message("Cannot read {file}: {reason}.", file=str(path), reason=reason)
        ) from error


def damaged(path: Path, detail: str) -> InputError:
    detail = detail[:200].strip("'\".")
    return InputError(
        message(
            "{file} is damaged, or is not a pcagui project ({detail}).",
            file=path.name,
            detail=detail,
        )
    )


def _read(stream: BinaryIO, path: Path, kind: Format[Content], progress: Progress) -> Content:
    with zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        _check_size(path, archive.getinfo(INDEX).file_size, sum(m.file_size for m in members))
        # These two are the only methods that zipfile unpacks a bounded piece at a time.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise ValueError("unknown compression")
        with archive.open(INDEX) as member:
            fields = json.loads(member.read(MOST_JSON_BYTES))
        version = _take_heading(path, kind.name, fields)

        @cache
        def array(name: str) -> NDArray[Any]:
            with archive.open(name) as member:
                size = archive.getinfo(name).file_size
                return _read_array(
                    member, size, message("Reading {file}", file=path.name), progress
                )

        def restored(wanted: Any, value: Any) -> object:
            found = array(value)
            if found.dtype != _element_type(wanted):
                raise TypeError(f"an array of {found.dtype}")
            return found

        if version == VERSION:
            return msgspec.convert(fields, kind.schema, dec_hook=restored)
        schema, migrate = kind.earlier[version]
        return migrate(msgspec.convert(fields, schema, dec_hook=restored))


def _element_type(annotation: Any) -> Any:
    """The X of `NDArray[X]`, which arrives spelt out, as `ndarray[shape, dtype[X]]`."""
    return get_args(get_args(annotation)[-1])[0]


def _read_array(member: Any, size: int, stage: Message, progress: Progress) -> NDArray[Any]:
    npy.read_magic(member)
    shape, by_column, dtype = npy.read_array_header_1_0(member)
    if not shape:  # No field takes one, and it could not be saved again.
        raise ValueError("an array with no dimensions")
    data = np.empty(size - member.tell(), np.uint8)
    for start in range(0, len(data), STEP_BYTES):
        progress(stage, start / len(data))
        data[start : start + STEP_BYTES] = np.frombuffer(member.read(STEP_BYTES), np.uint8)
    return data.view(dtype).reshape(shape, order="F" if by_column else "C")


def _take_heading(path: Path, kind: str, fields: Any) -> int:
    """Gives the version, and leaves only the content in `fields`."""
    name, version = fields["format"], fields["version"]
    if name != kind or version < 1:
        raise ValueError("another format")
    if version > VERSION:
        raise InputError(
            message(
                "{file} was saved by a newer pcagui, in format {version}. This one reads "
                "formats up to {newest}: upgrade it.",
                file=path.name,
                version=version,
                newest=VERSION,
            )
        )
    for key in "format", "version", "written_by":
        del fields[key]
    return int(version)


def _check_size(path: Path, index_bytes: int, all_bytes: int) -> None:
    if index_bytes > MOST_JSON_BYTES:
        raise InputError(
            message(
                "The names and labels of {file} unpack to more than the limit, which is "
                "{limit} MB.",
                file=path.name,
                limit=MOST_JSON_BYTES // 2**20,
            )
        )
    if all_bytes > memory() // 2:
        raise InputError(
            message(
                "{file} unpacks to more than the limit, which is half of this machine's "
                "memory: {limit:.1f} GB.",
                file=path.name,
                limit=memory() / 2**31,
            )
        )
