"""One control for each reading option."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from pcagui.data.read_options import GAPS, SPACES, ReadOptions
from pcagui.gui.widgets import Choice, explained, label, show_number

AUTOMATIC: dict[Any, str] = {None: "Automatic"}
CHOICES: dict[str, dict[Any, str]] = {
    "delimiter": {
        ",": "Comma",
        ";": "Semicolon",
        "\t": "Tab",
        "|": "Vertical bar",
        ":": "Colon",
        SPACES: "Spaces",
        GAPS: "Two or more spaces",
    },
    "decimal": {".": "Point: 1,234.5", ",": "Comma: 1.234,5"},
    "header": {True: "First row has names", False: "No header"},
}
ENCODINGS = {
    "utf-8": "Unicode (utf-8)",
    "utf-16": "Unicode (utf-16)",
    "cp1252": "Western European (cp1252)",
    "cp850": "Western European, DOS (cp850)",
    "mac-roman": "Western European, Mac (mac-roman)",
    "gb18030": "Simplified Chinese (gb18030)",
    "cp950": "Traditional Chinese, Big5 (cp950)",
    "cp1256": "Arabic (cp1256)",
    "cp1257": "Baltic (cp1257)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "koi8-r": "Cyrillic (koi8-r)",
    "cp1253": "Greek (cp1253)",
    "cp1255": "Hebrew (cp1255)",
    "cp932": "Japanese, Shift JIS (cp932)",
    "cp949": "Korean (cp949)",
    "cp874": "Thai (cp874)",
    "cp1254": "Turkish (cp1254)",
    "cp1258": "Vietnamese (cp1258)",
}
TIPS = {
    "delimiter": "What stands between the cells",
    "decimal": "What stands before the decimals of a number",
    "header": "Whether the table starts with the names of its columns",
    "sheet": "The sheet of the workbook",
}


class EncodingBox(QComboBox):
    """The usual encodings by language. Any other can be typed."""

    def __init__(self, encoding: str | None) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        for name, text in (AUTOMATIC | ENCODINGS).items():
            self.addItem(text, name)
        self.setMaxVisibleItems(self.count())
        # Completion would turn the "c" of "cp437" into "Central European".
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setCurrentIndex(max(0, self.findData(encoding)))
        if encoding is not None and encoding not in ENCODINGS:
            self.setEditText(encoding)

    def chosen(self) -> str | None:
        text = self.currentText().strip()
        listed = self.findText(text)
        name: str | None = self.itemData(listed) if listed >= 0 else text
        return name or None


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self._chosen = {name: getattr(options, name) for name in TIPS}
        self.choices = {name: self._choice(name) for name in TIPS}
        for name, texts in CHOICES.items():
            self._offer(name, texts)
        self.show_sheets(())
        self.skip = QSpinBox(minimum=-1, maximum=10**6)
        self.skip.setSpecialValueText(AUTOMATIC[None])
        show_number(self.skip, -1 if options.skip_rows is None else options.skip_rows)
        self.encoding = EncodingBox(options.encoding)
        self.na = QLineEdit("; ".join(options.na), placeholderText="such as -200; n.b.")
        self.transpose, self.totals = QCheckBox("Samples are in columns"), QCheckBox("Keep totals")
        self.transpose.setChecked(options.transpose)
        self.totals.setChecked(options.keep_totals)
        fields = [(name.capitalize(), self.choices[name], tip) for name, tip in TIPS.items()]
        others: list[tuple[str, QWidget, str]] = [
            ("Skip lines", self.skip, "How many lines stand above the table"),
            ("Encoding", self.encoding, "Choose the language of the text, or type any encoding"),
            ("Missing", self.na, "More codes for a missing cell, with semicolons between them"),
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (name, control, tip) in enumerate([*fields, *others]):
            line, slot = divmod(place, 3)
            grid.addWidget(label(name), line, 2 * slot)
            grid.addWidget(explained(control, name, tip), line, 2 * slot + 1)
            grid.setColumnStretch(2 * slot + 1, 1)
        grid.addWidget(explained(self.transpose, "Transpose", "Turn the table round"), 2, 3)
        tip = "Analyse last rows that are called Total, Mean or the like"
        grid.addWidget(explained(self.totals, "Keep totals", tip), 2, 5)
        edits = self.skip.valueChanged, self.encoding.currentTextChanged, self.na.textChanged
        for signal in *edits, self.transpose.toggled, self.totals.toggled:
            signal.connect(self.changed)

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """Raises InputError for an encoding that does not exist."""
        return replace(
            options,
            **self._chosen,
            skip_rows=None if self.skip.value() < 0 else self.skip.value(),
            encoding=self.encoding.chosen(),
            na=tuple(filter(None, map(str.strip, self.na.text().split(";")))),
            transpose=self.transpose.isChecked(),
            keep_totals=self.totals.isChecked(),
        )

    def show_sheets(self, sheets: tuple[str, ...]) -> None:
        self._offer("sheet", {name: name for name in sheets})
        self.choices["sheet"].setEnabled(bool(sheets))

    def _choice(self, name: str) -> Choice:
        def choose(value: object) -> None:
            self._chosen[name] = value
            self.changed.emit()

        return Choice(choose)

    def _offer(self, name: str, texts: dict[Any, str]) -> None:
        texts = AUTOMATIC | texts
        self.choices[name].offer(list(texts), self._chosen[name], texts.__getitem__)
