"""Check a zipped workbook (xlsx, ods), and mend it, before the reader sees it."""

import io
import re
import zipfile
from collections.abc import Iterable

from pcagui.files.reading.formats.error_cells import ods_errors_as_missing, xlsx_errors_as_missing
from pcagui.files.reading.size_limits import check_cells, check_unpacked
from pcagui.text.message import message
from pcagui.text.notes import InputError

LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]{1,7})"')
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,9})([0-9]{1,12})"[^>]*(?<!/)>(?!</c>)')
SHEET_ROWS, SHEET_COLUMNS = 2**20, 2**14
REPEATED = rb"number-%s-repeated=.([0-9]{1,18})"
MOST_REPEATED_CELLS = 50_000_000
LOCKED = message("The workbook is password-protected. Save a copy with no password.")


def fit_to_read(data: bytes) -> bytes:
    mended: dict[str, bytes] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = package.namelist()
        if not any(name.startswith("xl/") or name == "content.xml" for name in names):
            raise InputError(
                message("The file is a zip archive or a document, not a workbook. Unpack it.")
            )
        check_unpacked(sum(part.file_size for part in package.infolist()))
        for name in names:
            if name == "META-INF/manifest.xml" and b"encryption-data" in package.read(name):
                raise InputError(LOCKED)
            if name.startswith("xl/worksheets/"):
                part = package.read(name)
                check_cells(*_extent(part))
                readable = xlsx_errors_as_missing(part)
            elif name == "content.xml":
                part = package.read(name)
                _check_repeats(part)
                readable = ods_errors_as_missing(part)
            else:
                continue
            if readable != part:
                mended[name] = readable
        return _repacked(package, mended) if mended else data


def _repacked(package: zipfile.ZipFile, mended: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            copy.writestr(name, mended[name] if name in mended else package.read(name))
    return stream.getvalue()


def _check_repeats(content: bytes) -> None:
    """OpenDocument says "this row 900 times" in a few bytes, and the reader makes them all."""
    cells = 0
    for row in content.split(b"<table:table-row")[1:]:
        tag = row[: row.find(b">")]
        last = row.rfind(b"office:value-type")
        if last >= 0:
            repeats = re.findall(REPEATED % b"columns", row[: row.find(b">", last)])
            times = re.search(REPEATED % b"rows", tag)
            cells += (int(times[1]) if times else 1) * max(1, sum(map(int, repeats)))
    if cells > MOST_REPEATED_CELLS:
        raise InputError(
            message(
                "The workbook repeats {cells:,} cells, and the limit is {most:,}.",
                cells=cells,
                most=MOST_REPEATED_CELLS,
            )
        )


def _extent(sheet: bytes) -> tuple[int, int]:
    """The rows and columns of a sheet. Its own claim includes cells that are only formatted."""
    claim = LAST_CELL.search(sheet, 0, 4096)
    rows, columns = _furthest([claim] if claim else [])
    letters, digits = claim.groups() if claim else (b"", b"")
    # A claim may also fall short, and the reader aborts the process if it cannot get its memory.
    longer = b'<c r="(?:[A-Z]{%d}|[A-Z]+[0-9]{%d})' % (len(letters) + 1, len(digits) + 1)
    if rows * columns > len(sheet) or re.search(longer, sheet):
        rows, columns = _furthest(FILLED_CELL.finditer(sheet))
    if rows > SHEET_ROWS or columns > SHEET_COLUMNS:
        raise InputError(
            message("The workbook is damaged: a cell lies beyond the limits of a sheet.")
        )
    return rows, columns


def _furthest(cells: Iterable[re.Match[bytes]]) -> tuple[int, int]:
    rows = 0
    names = {b""}
    for cell in cells:
        rows = max(rows, int(cell[2]))
        names.add(cell[1])
    letters = max(names, key=lambda x: (len(x), x))
    columns = 0
    for letter in letters:
        columns = 26 * columns + letter - ord("A") + 1
    return rows, columns
