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

from pcagui.data.origin import Origin, is_project
from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.parquet import Parquet
from pcagui.files.reading.formats.text_file import Text
from pcagui.files.reading.formats.typed_columns import cells_of_array
from pcagui.files.reading.size_limits import check_unpacked
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.old_wording import named, quoted

NOT_TABLES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00": "a picture",
    rb"%PDF-": "a PDF document",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "a binary archive",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|head|meta)": "an HTML or XML page",
    rb'\s*(\[\s*)?\{\s*"': "JSON",
    rb"\s*\[[\s\[]*-?[\d.]+, ?-?\d": "a list in brackets",
    rb"ARROW1\x00|\x89HDF|MATLAB \d.\d MAT|SQLite format|\$FL2": "another program's binary file",
}


@dataclass(frozen=True)
class Source:
    content: Text | Parquet | Cells
    options: ReadOptions
    """The user's, with what the format itself settles."""
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


@contextmanager
def reading_errors(origin: Origin) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"The file {origin.source} does not exist.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{origin.name} is a truncated or damaged gzip file.") from error
    except OSError as error:
        raise InputError(f"Cannot read {origin.source}: {error.strerror or error}.") from error


def open_source(origin: Origin) -> Source:
    path, options = origin.source, origin.options
    if isinstance(path, str):
        return Source(Text.of(path), options)
    reopen, size = _reopenable(path)
    with reopen() as stream:
        start = stream.read(256)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            check_unpacked(size)
            return _workbook(start + stream.read(), options)
        if options.sheet is not None:
            raise InputError(f"{path.name} is not a workbook, so it has no sheet to choose.")
        if start.startswith(b"\x1f\x8b"):
            # The last four bytes give the unpacked size, but only below 4 GB.
            stream.seek(max(0, size - 4))
            size = max(size, min(int.from_bytes(stream.read(4), "little"), 1000 * size))
            return Source(Text(lambda: _gunzipped(path, reopen), size, options.encoding), options)
    if start.startswith(b"PAR1\x15"):
        return Source(Parquet(path), options)
    if start.startswith(b"\x93NUMPY"):
        return Source(_npy(path), options)
    for pattern, kind in NOT_TABLES.items():
        if re.match(pattern, start):
            raise InputError(f"{path.name} is {kind}, not a table. Save the table as CSV or xlsx.")
    return Source(Text(reopen, size, options.encoding), options)


def _reopenable(path: Path) -> tuple[Callable[[], BinaryIO], int]:
    if not path.exists():  # Also if no file could have such a name.
        raise FileNotFoundError(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    if is_project(path):
        raise InputError(f"{path.name} is a project, not a table. See “pcagui transform --help”.")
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
        text = f"Read the sheet {quoted(sheet.name)}. The workbook also has {others}."
        notes.append(Note(text, remedy("Choose another", sheet=None)))
    # Some workbooks hold a CSV file in their first column.
    delimiter = "\t" if "\t" in sheet.text else options.delimiter
    decimal = options.decimal or (None if sheet.has_commas or delimiter != "\t" else ".")
    options = replace(options, delimiter=delimiter, decimal=decimal)
    return Source(Text.of(sheet.text, "row"), options, tuple(sheet.all_names), tuple(notes))


def _npy(path: Path) -> Cells:
    try:
        array = np.load(path, mmap_mode="r", allow_pickle=False)
    except Exception as error:  # numpy parses the header as Python, and passes on any error.
        cause = "holds Python objects" if "object" in str(error) else "is truncated or damaged"
        raise InputError(f"{path.name} is a .npy file that {cause}.") from error
    try:
        return cells_of_array(np.asarray(array))
    except (SystemError, UnicodeError) as error:  # numpy does not check the bytes of its text.
        raise InputError(f"{path.name} is a .npy file whose text is damaged.") from error
