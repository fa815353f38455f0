"""What each cell of the Table tab shows: its text, its shade and its marks."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import isnan
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont

from pcagui.core.basics import Floats, Indices
from pcagui.data.dataset import Categories, number_text
from pcagui.data.row_set import Rows
from pcagui.gui.grid import DISPLAY, RIGHT
from pcagui.results.result_table import DEEPEST_SHADE, SHADES, ResultTable, Variables, p_text
from pcagui.text.wording import shortened

PAGE_ROWS = 32
FILLED = QColor(255, 169, 14, 90)
CHOSEN = QColor(63, 144, 218, 60)
FOUND = QColor(31, 161, 135, 80)
BACKGROUND, FONT = Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.FontRole
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole


@dataclass
class Look:
    """What changes while the table and its order stay."""

    decimals: int | None = None
    shaded: bool = False
    selection: Rows = field(default_factory=Rows)
    found: frozenset[int] = frozenset()
    """Places among the analysed columns."""


class TableCells:
    """Rows and columns are counted as the grid has them."""

    def __init__(self, table: ResultTable, order: Indices, look: Look) -> None:
        self._table = table
        self._order = order
        self._look = look
        self._keys = len(table.keys)

        @lru_cache(maxsize=8)
        def page(number: int) -> Floats:
            return table.values(order[number * PAGE_ROWS : (number + 1) * PAGE_ROWS])

        self._page = page

    def row_title(self, row: int) -> str:
        return str(self._source_row(row) + 1)

    def cell(self, row: int, column: int, role: int) -> Any:
        if role == DISPLAY:
            return self._key_text(row, column) if column < self._keys else self._text(row, column)
        if role == BACKGROUND:
            return self._background(row, column)
        if role == FONT and self._is_found(row, column):
            bold = QFont()
            bold.setBold(True)
            return bold
        return RIGHT if role == ALIGNMENT and column >= self._keys else None

    def _source_row(self, row: int) -> int:
        rows = self._table.source_rows
        return int(self._order[row] if rows is None else rows[self._order[row]])

    def _value(self, row: int, column: int) -> float:
        return float(self._page(row // PAGE_ROWS)[row % PAGE_ROWS, column - self._keys])

    def _text(self, row: int, column: int) -> str:
        value = self._value(row, column)
        if isnan(value):
            return ""
        if self._table.is_p_value(self._order[row], column):
            return p_text(value, self._look.decimals)
        decimals = self._table.decimals_of(column, self._look.decimals)
        return f"{value:.{self._table.digits}g}" if decimals is None else f"{value:z.{decimals}f}"

    def _key_text(self, row: int, column: int) -> str:
        key, place = self._table.keys[column][1], self._order[row]
        if isinstance(key, Categories):
            return shortened(key.levels[int(key.codes[place])], 200)
        return number_text(float(key[place]))

    def _is_found(self, row: int, column: int) -> bool:
        if self._table.variables is Variables.IN_ROWS:
            return int(self._order[row]) in self._look.found
        is_across = self._table.variables is Variables.IN_COLUMNS
        return is_across and column - self._keys in self._look.found

    def _background(self, row: int, column: int) -> QColor | None:
        table, source_row = self._table, self._source_row(row)
        if column >= self._keys:
            if table.filled and table.filled(source_row, column - self._keys):
                return FILLED
            if table.shade_limit and self._look.shaded:
                return _shade(self._value(row, column) / table.shade_limit)
        if self._is_found(row, column):
            return FOUND
        is_chosen = table.source_rows is not None and source_row in self._look.selection
        return CHOSEN if is_chosen else None


def _shade(share: float) -> QColor | None:
    if isnan(share):
        return None
    negative, positive = SHADES
    colour = QColor(negative if share < 0 else positive)
    colour.setAlphaF(DEEPEST_SHADE * min(1, abs(share)))
    return colour
