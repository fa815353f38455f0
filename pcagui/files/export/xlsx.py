"""Write tables as the sheets of an Excel file, in which text stays text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import isfinite, isnan
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from pcagui.core.basics import Progress, block_rows, row_blocks, silent
from pcagui.data.dataset import Categories
from pcagui.files.atomic import atomic_file
from pcagui.files.export.xlsx_limits import check_sheet
from pcagui.results.result_table import DEEPEST_SHADE, SHADES, ResultTable, p_decimals
from pcagui.study.view import View
from pcagui.text.message import Message, Text, message

BLOCK_CELLS = 2**11
WIDTHS = 8, 60
"""The least and the most for a column, in characters."""
GENERAL_WIDTH = 11
"""Excel's General format rounds a number to this many characters."""
MOST_FROZEN_WIDTH = 62
"""Wider frozen columns would leave no room for the rest."""
PROSE_WIDTH = 110
PROSE_IN_A_CELL = 2500
"""More characters than this would not show in Excel's tallest row."""
UNSAFE = r"[\x00-\x08\x0b-\x1f\ufffe\uffff]"
NEEDS_ESCAPE = re.compile(f"{UNSAFE}|_(?=x[0-9a-fA-F]{{4}}(_|{UNSAFE}))")
"""What XML cannot hold, and an underscore that Excel would take for the start of an escape."""

Cell = str | float


def write_xlsx(
    table: ResultTable, path: Path, name: str, view: View, progress: Progress = silent
) -> None:
    check_sheet(table)
    with xlsx_file(path, progress) as book:
        book.add_table(name, table, view)


@contextmanager
def xlsx_file(path: Path, progress: Progress) -> Iterator["XlsxBook"]:
    """Each row goes to a scratch file as it is written, so memory stays constant."""
    stage = message("Writing {file}", file=path.name)
    with atomic_file(path) as stream, TemporaryDirectory(prefix="pcagui-") as scratch:
        workbook = Workbook(stream, {"constant_memory": True, "tmpdir": scratch})
        try:
            yield XlsxBook(workbook, stage, progress)
            progress(stage, 0)
            workbook.close()
            progress(stage, 1)  # Packing cannot be stopped, but its result can still be dropped.
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError, which `atomic_file` puts into words.
        finally:
            for sheet in workbook.worksheets():
                sheet.row_data_fh.close()  # Windows cannot remove a file that is open.


class XlsxBook:
    def __init__(self, workbook: Workbook, stage: Message, progress: Progress) -> None:
        self._workbook = workbook
        self._stage = stage
        self._progress = progress
        self._heading = workbook.add_format({"bold": True, "bottom": 1, "num_format": "@"})
        self._number_heading = workbook.add_format(
            {"bold": True, "bottom": 1, "num_format": "@", "align": "right"}
        )
        self._text = workbook.add_format({"num_format": "@"})  # It stays text when it is edited.
        self._prose = workbook.add_format({"text_wrap": True, "valign": "top"})

    def add_prose(self, name: str, sections: Iterable[tuple[Text, Sequence[Text]]]) -> None:
        """Headings, each with its paragraphs."""
        sheet = self._workbook.add_worksheet(name, _Sheet)
        sheet.set_column(0, 0, PROSE_WIDTH)
        sheet.hide_gridlines(2)
        row = 0
        for heading, paragraphs in sections:
            parts = [
                part for text in paragraphs for part in textwrap.wrap(str(text), PROSE_IN_A_CELL)
            ]
            _write_cell(sheet, row, 0, str(heading), self._heading)
            for place, part in enumerate(parts, row + 1):
                _write_cell(sheet, place, 0, part, self._prose)
            row += len(parts) + 2

    def add_table(self, name: str, table: ResultTable, view: View) -> None:
        """The table must have passed `check_sheet`."""
        sheet = self._workbook.add_worksheet(name, _Sheet)
        keys = len(table.keys)
        is_text = [isinstance(key, Categories) for _, key in table.keys]
        is_text += [False] * len(table.value_names)
        decimals = [table.decimals_of(column, view.decimals) for column in range(len(is_text))]
        numbers = {count: self._number_format(count) for count in set(decimals)}
        formats = [
            self._text if text else numbers[count]
            for text, count in zip(is_text, decimals, strict=True)
        ]

        p_format = self._p_format(p_decimals(view.decimals))
        widths = _widths(table, decimals)
        for column, heading in enumerate(table.header):
            sheet.set_column(column, column, widths[column])
            style = self._heading if is_text[column] else self._number_heading
            _write_cell(sheet, 0, column, heading, style)
        sheet.freeze_panes(1, keys if sum(widths[:keys]) <= MOST_FROZEN_WIDTH else 0)
        if view.shaded and table.shade_limit:
            last = table.rows, len(table.header) - 1
            sheet.conditional_format(1, keys, *last, _colour_scale(table.shade_limit))

        size = max(1, BLOCK_CELLS // len(table.header))
        for part in row_blocks(table.rows, size, self._stage, self._progress):
            for row, cells in enumerate(zip(*_columns(table, part), strict=True), part.start + 1):
                for column, cell in enumerate(cells):
                    style = p_format if table.is_p_value(row - 1, column) else formats[column]
                    _write_cell(sheet, row, column, cell, style)

    def _number_format(self, decimals: int | None) -> Format | None:
        if decimals is None:
            return None
        return self._workbook.add_format({"num_format": f"{0:.{decimals}f}"})

    def _p_format(self, decimals: int) -> Format:
        """It shows what `p_text` does, and the cell keeps its number."""
        least, usual = (f"{number:.{decimals}f}" for number in (1 / 10**decimals, 0))
        return self._workbook.add_format({"num_format": f'[<{least}]"< {least}";{usual}'})


class _Sheet(Worksheet):  # type: ignore[misc]
    @staticmethod
    def _escape_control_characters(data: str) -> str:
        """XlsxWriter's own misses the second of two that overlap, as in _x0041_x0042_."""
        return NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", data)


class _ExactFloat(float):
    """XlsxWriter formats a number with 16 digits, and some need 17."""

    def __format__(self, spec: str) -> str:
        return repr(self).removesuffix(".0")


def _write_cell(sheet: Worksheet, row: int, column: int, cell: Cell, style: Format | None) -> None:
    """Never by `sheet.write`, which makes formulas and links of some texts."""
    if isinstance(cell, str):
        if cell:  # A file's name may hold bytes that are no characters.
            sheet.write_string(row, column, cell.encode(errors="replace").decode(), style)
    elif isfinite(cell):
        sheet.write_number(row, column, _ExactFloat(cell), style)
    elif not isnan(cell):  # Excel has no infinity.
        sheet.write_string(row, column, str(cell))


def _columns(table: ResultTable, part: slice) -> Iterator[Sequence[Cell]]:
    for _, key in table.keys:
        if isinstance(key, Categories):
            yield [key.levels[code] for code in key.codes[part].tolist()]
        else:
            yield key[part].tolist()
    yield from table.values(part).T.tolist()


def _widths(table: ResultTable, decimals: Sequence[int | None]) -> list[int]:
    """Excel shows #### for a number with fixed decimals and no room, so those are all measured."""
    longest = [len(heading) for heading in table.header]
    for column, (_, key) in enumerate(table.keys):
        texts = key.levels if isinstance(key, Categories) else ["0" * GENERAL_WIDTH]
        longest[column] = max(longest[column], max(map(len, texts), default=0))
    for column, largest in enumerate(_largest_values(table), len(table.keys)):
        count = decimals[column]
        length = GENERAL_WIDTH if count is None else len(f"-{largest:.{count}f}")
        longest[column] = max(longest[column], length)
    return [int(width) for width in np.clip(np.add(longest, 2), *WIDTHS)]


def _largest_values(table: ResultTable) -> list[float]:
    largest = np.zeros(len(table.value_names))
    size = block_rows(len(largest))
    for start in range(0, table.rows, size):
        sizes = np.nan_to_num(np.abs(table.values(slice(start, start + size))), posinf=0)
        largest = np.maximum(largest, sizes.max(axis=0))
    return list(largest)


def _colour_scale(limit: float) -> dict[str, object]:
    negative, positive = map(_on_white, SHADES)
    stops = {"min": (-limit, negative), "mid": (0, "#ffffff"), "max": (limit, positive)}
    scale: dict[str, object] = {"type": "3_color_scale"}
    for stop, (value, colour) in stops.items():
        scale |= {f"{stop}_type": "num", f"{stop}_value": value, f"{stop}_color": colour}
    return scale


def _on_white(colour: str) -> str:
    channels = (round(255 - DEEPEST_SHADE * (255 - each)) for each in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"
