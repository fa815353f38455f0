"""The usual encodings by language. Any other can be typed."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox

from pcagui.gui.forms.fields import AUTOMATIC
from pcagui.text.message import message

ENCODINGS = {
    "utf-8": message("Unicode"),
    "utf-16": message("Unicode"),
    "cp1252": message("Western European"),
    "cp850": message("Western European, DOS"),
    "mac-roman": message("Western European, Mac"),
    "gb18030": message("Simplified Chinese"),
    "cp950": message("Traditional Chinese, Big5"),
    "cp1256": message("Arabic"),
    "cp1257": message("Baltic"),
    "cp1250": message("Central European"),
    "cp1251": message("Cyrillic"),
    "koi8-r": message("Cyrillic"),
    "cp1253": message("Greek"),
    "cp1255": message("Hebrew"),
    "cp932": message("Japanese, Shift JIS"),
    "cp949": message("Korean"),
    "cp874": message("Thai"),
    "cp1254": message("Turkish"),
    "cp1258": message("Vietnamese"),
}


class EncodingBox(QComboBox):
    def __init__(self, encoding: str | None, on_change: Callable[[str | None], object]) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.addItem(str(AUTOMATIC), None)
        for name, language in ENCODINGS.items():
            self.addItem(f"{language} ({name})", name)
        self.setMaxVisibleItems(self.count())
        # Completion would turn the "c" of "cp437" into "Central European".
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setCurrentIndex(max(0, self.findData(encoding)))
        if encoding is not None and encoding not in ENCODINGS:
            self.setEditText(encoding)
        self.currentTextChanged.connect(lambda: on_change(self.chosen()))

    def chosen(self) -> str | None:
        text = self.currentText().strip()
        listed = self.findText(text)
        name: str | None = self.itemData(listed) if listed >= 0 else text
        return name or None
