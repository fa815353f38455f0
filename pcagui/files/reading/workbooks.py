"""Turn a sheet into delimited text, so that it goes through the same layout logic."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass

import fastexcel
import polars as pl

from pcagui.core.basics import InputError
from pcagui.files.reading.limits import check_cells, check_unpacked
from pcagui.study.wording import named, quoted

LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]{1,7})"')
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,9})([0-9]{1,12})"[^>]*(?<!/)>(?!</c>)')
LIKE_THOUSANDS = r"^(-?[1-9][0-9]{0,2}\.[0-9]{3})$"
DECIMAL_COMMA = r"^[^\pL]*[0-9],[0-9][^\pL]*$"
SHEET_ROWS, SHEET_COLUMNS = 2**20, 2**14
REPEATED = rb"number-%s-repeated=.([0-9]{1,18})"
MOST_REPEATED_CELLS = 50_000_000
FEWEST_NUMBERS = 6
"""A sheet with fewer is taken for a cover page, if another sheet has more."""


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: list[str]
    text: str
    """Tab-separated, with one line for each row of the sheet."""
    numbers: int
    has_commas: bool
    """Whether numbers were typed as text with commas, which leaves the decimal mark open."""


def read_sheet(data: bytes, wanted: str | None) -> Sheet:
    try:
        _check_package(data)
        book = fastexcel.read_excel(data)
        if wanted is not None:
            return _load(book, _sheet_name(book.sheet_names, wanted))
        passed = []
        for name in book.sheet_names:
            if book.load_sheet(name, n_rows=0).visible == "visible":
                passed.append(_load(book, name))
                if passed[-1].numbers >= FEWEST_NUMBERS:
                    break
    except (InputError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # On some damaged files the reader panics, past Exception.
        if "EncryptedPackage".encode("utf-16-le") in data or "password" in str(error).lower():
            raise _locked() from error
        raise InputError(
            "The workbook cannot be opened: it is damaged, truncated or password-protected."
        ) from error
    if not passed:
        raise InputError("The workbook has no visible sheet. Name one with --sheet.")
    return max(passed, key=lambda sheet: (sheet.numbers, bool(sheet.text)))


def _locked() -> InputError:
    return InputError("The workbook is password-protected. Save a copy with no password.")


def _check_package(data: bytes) -> None:
    """What can be told from a zipped workbook without unpacking it."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        names = package.namelist()
        if not any(name.startswith("xl/") or name == "content.xml" for name in names):
            raise InputError("The file is a zip archive or a document, not a workbook. Unpack it.")
        check_unpacked(sum(part.file_size for part in package.infolist()))
        for name in names:
            if name == "META-INF/manifest.xml" and b"encryption-data" in package.read(name):
                raise _locked()
            if name.startswith("xl/worksheets/"):
                check_cells(*_extent(package, name))
            elif name == "content.xml":
                _check_repeats(package.read(name))


def _check_repeats(content: bytes) -> None:
    """OpenDocument says "this row 900 times" in a few bytes, and the reader makes them all."""
    cells = 0
    for row in content.split(b"<table:table-row")[1:]:
        tag, last = row[: row.find(b">")], row.rfind(b"office:value-type")
        if last >= 0:
            repeats = re.findall(REPEATED % b"columns", row[: row.find(b">", last)])
            times = re.search(REPEATED % b"rows", tag)
            cells += (int(times[1]) if times else 1) * max(1, sum(map(int, repeats)))
    if cells > MOST_REPEATED_CELLS:
        raise InputError(
            f"The workbook repeats {cells:,} cells, and the limit is {MOST_REPEATED_CELLS:,}."
        )


def _extent(package: zipfile.ZipFile, name: str) -> tuple[int, int]:
    """The rows and columns of a sheet. Its own claim includes cells that are only formatted."""
    sheet = package.read(name)
    claim = LAST_CELL.search(sheet, 0, 4096)
    rows, columns = _furthest([claim] if claim else [])
    letters, digits = claim.groups() if claim else (b"", b"")
    # A claim may also fall short, and the reader aborts the process if it cannot get its memory.
    longer = b'<c r="(?:[A-Z]{%d}|[A-Z]+[0-9]{%d})' % (len(letters) + 1, len(digits) + 1)
    if rows * columns > len(sheet) or re.search(longer, sheet):
        rows, columns = _furthest(FILLED_CELL.finditer(sheet))
    if rows > SHEET_ROWS or columns > SHEET_COLUMNS:
        raise InputError("The workbook is damaged: a cell lies beyond the limits of a sheet.")
    return rows, columns


def _furthest(cells: Iterable[re.Match[bytes]]) -> tuple[int, int]:
    rows, names = 0, {b""}
    for cell in cells:
        rows = max(rows, int(cell[2]))
        names.add(cell[1])
    letters = max(names, key=lambda x: (len(x), x))
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_name(names: list[str], wanted: str) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {named(names, 20)}.")


def _load(book: fastexcel.ExcelReader, name: str) -> Sheet:
    # As text, fastexcel rounds numbers to nine decimals, so they are read a second time.
    texts = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
    if texts.is_empty():
        return Sheet(name, book.sheet_names, "", 0, has_commas=False)
    floats = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()
    cells = pl.DataFrame({"text": pl.concat(texts.get_columns()), "number": pl.concat(floats)})
    text, number = pl.col("text"), pl.col("number")
    is_number = number.is_not_null() & text.str.contains(r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?$")
    has_commas = bool(cells["text"].str.contains(DECIMAL_COMMA).any())
    exact = number.cast(pl.String).str.strip_suffix(".0")
    if has_commas:
        exact = exact.str.replace(LIKE_THOUSANDS, "${1}0")
    typed = text.str.replace_all(r"\s*[\r\n]\s*", " ").str.strip_suffix(" 00:00:00")
    typed = typed.str.strip_prefix("1899-12-31 ")  # A time of day is stored on day zero.
    is_long_id = text.str.contains("^[0-9]{16,}$")
    merged = cells.select(pl.when(is_number & ~is_long_id).then(exact).otherwise(typed)).to_series()
    columns = [merged.slice(i * len(texts), len(texts)).alias(str(i)) for i in range(texts.width)]
    return Sheet(
        name,
        book.sheet_names,
        pl.DataFrame(columns).write_csv(separator="\t", include_header=False),
        int(merged.str.contains(r"^[^\pL]*[0-9][^\pL]*$|^-?[0-9.]+e").sum()),
        has_commas,
    )
