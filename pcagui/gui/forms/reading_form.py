"""A control for each reading option that is declared with a section."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSpinBox, QGridLayout, QLineEdit, QWidget

from pcagui.data.read_options import ReadOptions
from pcagui.data.settings import Section, Setting, settings_of
from pcagui.gui.forms.encoding_box import EncodingBox
from pcagui.gui.forms.fields import AUTOMATIC, caption_beside, described, field_for
from pcagui.gui.forms.widening_form import WideningForm
from pcagui.gui.widgets import Choice, label
from pcagui.text.message import tr

CONTROLS_ACROSS = 3


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, options: ReadOptions, has_several_files: bool = False) -> None:
        super().__init__()
        declared = settings_of(type(options)).values()
        settings = [each for each in declared if each.words.section is Section.IMPORT]
        if not (has_several_files or options.combine):
            settings = [each for each in settings if each.name != "combine"]
        settings.sort(key=lambda each: each.name == "combine")
        self._chosen = {each.name: getattr(options, each.name) for each in settings}
        self._sheet = Choice(partial(self._choose, "sheet"))
        self.show_sheets(())
        self.widening = WideningForm(options.widen, partial(self._choose, "widen"))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        place = 0
        for setting in settings:
            slots = 2 if setting.name == "widen" else 1
            line, slot = divmod(place, CONTROLS_ACROSS)
            place += slots
            control = self._control_for(setting)
            if caption := caption_beside(control, setting):
                grid.addWidget(label(caption), line, 2 * slot)
            grid.addWidget(control, line, 2 * slot + 1, 1, 2 * slots - 1)
            grid.setColumnStretch(2 * slot + 1, 1)

    def applied_to(self, options: ReadOptions) -> ReadOptions:
        """Raises InputError for an encoding that does not exist."""
        return replace(options, **self._chosen)

    def show_sheets(self, sheets: tuple[str, ...]) -> None:
        self._sheet.offer([None, *sheets], self._chosen["sheet"], lambda name: name or AUTOMATIC)
        self._sheet.setEnabled(bool(sheets))

    def _control_for(self, setting: Setting) -> QWidget:
        value = self._chosen[setting.name]
        choose = partial(self._choose, setting.name)
        if setting.name == "sheet":
            return described(self._sheet, setting)
        if setting.name == "widen":
            return described(self.widening, setting)
        if setting.name == "encoding":
            return described(EncodingBox(value, choose), setting)
        field = field_for(setting, choose)
        field.show_value(value)
        if setting.name == "na" and isinstance(field, QLineEdit):
            field.setPlaceholderText(tr("such as -200; n.b."))
        if isinstance(field, QAbstractSpinBox):
            field.setKeyboardTracking(True)  # The preview follows each key.
        return field

    def _choose(self, name: str, value: Any) -> None:
        self._chosen[name] = value
        self.changed.emit()
