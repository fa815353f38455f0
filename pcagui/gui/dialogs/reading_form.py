"""One control for each reading option."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSpinBox, QWidget

from pcagui.gui.widgets import Choice, explained, label, show_number
from pcagui.study.origin import GAPS, SPACES, ReadOptions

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
TIPS = {
    "delimiter": "What stands between the cells",
    "decimal": "What stands before the decimals of a number",
    "header": "Whether the table starts with the names of its columns",
    "sheet": "The sheet of the workbook",
}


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
        self.encoding = QLineEdit(options.encoding or "", placeholderText=AUTOMATIC[None])
        self.na = QLineEdit("; ".join(options.na), placeholderText="such as -200; n.b.")
        self.transpose, self.totals = QCheckBox("Samples are in columns"), QCheckBox("Keep totals")
        self.transpose.setChecked(options.transpose)
        self.totals.setChecked(options.keep_totals)
        fields = [(name.capitalize(), self.choices[name], tip) for name, tip in TIPS.items()]
        others: list[tuple[str, QWidget, str]] = [
            ("Skip lines", self.skip, "How many lines stand above the table"),
            ("Encoding", self.encoding, "Such as utf-8, cp1250, cp1251, shift_jis or big5"),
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
        edits = self.skip.valueChanged, self.encoding.textChanged, self.na.textChanged
        for signal in *edits, self.transpose.toggled, self.totals.toggled:
            signal.connect(self.changed)

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """Raises InputError for an encoding that does not exist."""
        return replace(
            options,
            **self._chosen,
            skip_rows=None if self.skip.value() < 0 else self.skip.value(),
            encoding=self.encoding.text().strip() or None,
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
