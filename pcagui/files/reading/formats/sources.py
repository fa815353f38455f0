"""Tell a file's format by its content, since its name may lie, and open it."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from pcagui.core.basics import Progress, silent
from pcagui.data.origin import Origin, is_project
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.other_formats import refuse_other_formats
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.formats.typed_columns import cells_of_array
from pcagui.files.reading.size_limits import check_unpacked
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, named, quoted

SPSS_OR_STATA = re.compile(rb"\$FL[23]|<stata_dta>|[\x66-\x73][\x01\x02]\x01")
MATLAB = re.compile(rb"MATLAB \d.\d MAT|.{124}(\x00\x01IM|\x01\x00MI)", re.DOTALL)


@dataclass(frozen=True)
class Source:
    content: TextFile | Parquet | Cells
    options: ReadOptions
    """The user's, with what the format itself settles."""
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


@contextmanager
def reading_errors(origin: Origin) -> Iterator[None]:
    path = str(origin.path or origin.name)
    try:
        yield
    except FileNotFoundError:
        raise InputError(message("The file {path} does not exist.", path=path)) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            message("{file} is a truncated or damaged gzip file.", file=origin.title)
        ) from error
    except OSError as error:
        raise InputError(
            message(
                "Cannot read {path}: {reason}.",
                path=path,
                reason=error.strerror or str(error),
            )
        ) from error


def open_source(origin: Origin, progress: Progress = silent) -> Source:
    path = origin.source
    options = origin.options
    if isinstance(path, str):
        return Source(TextFile.of(path), options)
    assert isinstance(path, Path)
    reopen, size = _reopenable(path)
    with reopen() as stream:
        start = stream.read(256)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            check_unpacked(size)
            return _workbook(start + stream.read(), options)
        # Format 4 has no signature, and starts with a small whole number.
        if MATLAB.match(start) or (path.suffix.lower() == ".mat" and b"\0\0" in start[:4]):
            check_unpacked(size)
            return _matrix(path, start + stream.read(), options, progress)
        if options.sheet is not None:
            raise InputError(
                message("{file} is not a workbook, so it has no sheet to choose.", file=path.name)
            )
        if SPSS_OR_STATA.match(start):
            from pcagui.files.reading.formats.spss_stata import read_spss_or_stata

            check_unpacked(size)
            data = start + stream.read()
            return Source(read_spss_or_stata(path, data, options.encoding, progress), options)
        if start.startswith(b"\x1f\x8b"):
            # The last four bytes give the unpacked size, but only below 4 GB.
            stream.seek(max(0, size - 4))
            size = max(size, min(int.from_bytes(stream.read(4), "little"), 1000 * size))
            return Source(
                TextFile(lambda: _gunzipped(path, reopen), size, options.encoding), options
            )
    if start.startswith(b"PAR1\x15"):
        return Source(Parquet(path), options)
    if start.startswith(b"\x93NUMPY"):
        return Source(_npy(path), options)
    refuse_other_formats(path.name, start)
    return Source(TextFile(reopen, size, options.encoding), options)


def _reopenable(path: Path) -> tuple[Callable[[], BinaryIO], int]:
    if not path.exists():  # Also if no file could have such a name.
        raise FileNotFoundError(path)
    if is_project(path):
        raise InputError(
            message(
                "{file} is a project, not a table. See the help of “pcagui transform”.",
                file=path.name,
            )
        )
    if path.is_fifo():
        data = path.read_bytes()
        return lambda: io.BytesIO(data), len(data)
    return lambda: path.open("rb"), path.stat().st_size


def _gunzipped(path: Path, reopen: Callable[[], BinaryIO]) -> BinaryIO:
    return cast(BinaryIO, gzip.open(reopen() if path.is_fifo() else path))


def _workbook(data: bytes, options: ReadOptions) -> Source:
    from pcagui.files.reading.formats.workbooks import read_sheet

    sheet = read_sheet(data, options.sheet)
    notes = []
    if options.sheet is None and len(sheet.all_names) > 1:
        others = named([name for name in sheet.all_names if name != sheet.name])
        text = message(
            "Read the sheet {sheet}. The workbook also has {others}.",
            sheet=quoted(sheet.name),
            others=others,
        )
        notes.append(Note(text, remedy(message("Choose another"), sheet=None)))
    # Some workbooks hold a CSV file in their first column.
    delimiter = "\t" if "\t" in sheet.text else options.delimiter
    decimal = options.decimal or (None if sheet.has_commas or delimiter != "\t" else ".")
    options = replace(options, delimiter=delimiter, decimal=decimal)
    return Source(
        TextFile.of(sheet.text, RowNoun.ROW), options, tuple(sheet.all_names), tuple(notes)
    )


def _matrix(path: Path, data: bytes, options: ReadOptions, progress: Progress) -> Source:
    from pcagui.files.reading.formats.matlab import read_matrix

    matrix = read_matrix(path, data, options.sheet, progress)
    return Source(matrix.cells, options, tuple(matrix.all_names))


def _npy(path: Path) -> Cells:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except Exception as error:  # numpy parses the header as Python, and passes on any error.
        if "object" in str(error):
            problem = message("{file} is a .npy file that holds Python objects.", file=path.name)
        else:
            problem = message("{file} is a .npy file that is truncated or damaged.", file=path.name)
        raise InputError(problem) from error
    try:
        return cells_of_array(np.asarray(array))
    except (SystemError, UnicodeError) as error:  # numpy does not check the bytes of its text.
        raise InputError(
            message("{file} is a .npy file whose text is damaged.", file=path.name)
        ) from error
