"""A spin box that takes a point or a comma before the decimals, whatever the system's own is."""

import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

DECIMAL_MARK = "[.,]"


class DecimalBox(QDoubleSpinBox):
    """Qt would drop the mark that is not the system's, and so read 2.5 as 25."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state, _, _ = super().validate(self._localised(text), position)
        return state, text, position

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(self._localised(text))

    def _localised(self, text: str) -> str:
        """With the system's decimal mark, unless its marks group the digits, as in 1,000."""
        locale = self.locale()
        thousands = rf"-?[1-9]\d{{0,2}}{re.escape(locale.groupSeparator())}\d{{3}}"
        is_in_thousands = self.maximum() >= 1000 and re.fullmatch(thousands, text.strip())
        if is_in_thousands or len(re.findall(DECIMAL_MARK, text)) != 1:
            return text
        return re.sub(DECIMAL_MARK, locale.decimalPoint(), text)
