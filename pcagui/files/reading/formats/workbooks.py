"""Turn a sheet into delimited text, so that it goes through the same layout logic."""

from collections.abc import Callable
from dataclasses import dataclass

import fastexcel
import polars as pl

from pcagui.files.reading.formats.zipped_workbooks import LOCKED, fit_to_read
from pcagui.text.message import message
from pcagui.text.notes import InputError, remedy
from pcagui.text.wording import named, quoted

PLAIN_NUMBER = r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?$"
LONG_ID = "^[0-9]{16,}$"
LIKE_THOUSANDS = r"^(-?[1-9][0-9]{0,2}\.[0-9]{3})$"
DECIMAL_COMMA = r"^[^\pL]*[0-9],[0-9][^\pL]*$"
FEWEST_NUMBERS = 6
"""A sheet with fewer is taken for a cover page, if another sheet has more."""

CellsAs = Callable[[fastexcel.DType], pl.Series]
"""Every cell of a sheet, column after column. Each call parses the whole sheet again."""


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
        book = fastexcel.read_excel(fit_to_read(data) if data.startswith(b"PK") else data)
        if wanted is not None:
            name = _sheet_name(book.sheet_names, wanted)
            return _spelled(book, _load(book, name, "string"))
        passed = []
        for name in book.sheet_names:
            sheet = _load(book, name, "string")
            if sheet.visible == "visible":
                passed.append(_spelled(book, sheet))
                if passed[-1].numbers >= FEWEST_NUMBERS:
                    break
    except (InputError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # On some damaged files the reader panics, past Exception.
        if "EncryptedPackage".encode("utf-16-le") in data or "password" in str(error).lower():
            raise InputError(LOCKED) from error
        raise InputError(
            message(
                "The workbook cannot be opened: it is damaged, truncated or password-protected."
            )
        ) from error
    if not passed:
        raise InputError(
            message("The workbook has no visible sheet."),
            remedy(message("Name a sheet"), sheet=None),
        )
    return max(passed, key=lambda sheet: (sheet.numbers, bool(sheet.text)))


def _sheet_name(names: list[str], wanted: str) -> str:
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(
        message(
            "There is no sheet {sheet}. The sheets are {names}.",
            sheet=quoted(wanted),
            names=named(names, 20),
        )
    )


def _load(book: fastexcel.ExcelReader, name: str, dtype: fastexcel.DType) -> fastexcel.ExcelSheet:
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=dtype)


def _spelled(book: fastexcel.ExcelReader, sheet: fastexcel.ExcelSheet) -> Sheet:
    """Text stays as it was typed, but for its line breaks. `sheet` was loaded as strings."""
    table = sheet.to_polars()
    if table.is_empty():
        return Sheet(sheet.name, book.sheet_names, "", 0, has_commas=False)

    def cells_as(dtype: fastexcel.DType) -> pl.Series:
        return pl.concat(_load(book, sheet.name, dtype).to_polars().get_columns())

    cells = pl.concat(table.get_columns())
    has_commas = bool(cells.str.contains(DECIMAL_COMMA).any())
    cells = _with_exact_numbers(cells, cells_as, has_commas)
    cells = _with_short_dates(cells, cells_as)
    cells = cells.str.replace_all(r"\s*[\r\n]\s*", " ")
    columns = [cells.slice(i * len(table), len(table)).alias(str(i)) for i in range(table.width)]
    return Sheet(
        sheet.name,
        book.sheet_names,
        pl.DataFrame(columns).write_csv(separator="\t", include_header=False),
        int(cells.str.contains(r"^[^\pL]*[0-9][^\pL]*$|^-?[0-9.]+e").sum()),
        has_commas,
    )


def _with_exact_numbers(cells: pl.Series, cells_as: CellsAs, has_commas: bool) -> pl.Series:
    """As strings, numbers are rounded to nine decimals. As floats, text is parsed too."""
    numbers = cells_as("float")
    exact = numbers.cast(pl.String).str.strip_suffix(".0")
    if has_commas:
        exact = exact.str.replace(LIKE_THOUSANDS, "${1}0")
    to_respell = cells.str.contains(PLAIN_NUMBER) & ~cells.str.contains(LONG_ID) & (exact != cells)
    may_be_text = cells.cast(pl.Float64, strict=False) == numbers
    if (to_respell & may_be_text).any():
        to_respell &= cells_as("boolean").is_not_null()  # A number gives a boolean; text does not.
    return exact.zip_with(to_respell.fill_null(False), cells)


def _with_short_dates(cells: pl.Series, cells_as: CellsAs) -> pl.Series:
    # A date is stored at midnight, and a time of day on day zero.
    short = cells.str.strip_suffix(" 00:00:00").str.strip_prefix("1899-12-31 ")
    if short.equals(cells):
        return cells
    is_date = cells_as("duration").is_not_null()  # As "datetime", a huge number is a panic.
    return short.zip_with(is_date, cells)
