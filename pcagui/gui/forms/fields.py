"""The control for a declared setting, made from its type and its words."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox

from pcagui.data.settings import Setting
from pcagui.gui.forms.decimal_box import DecimalBox
from pcagui.gui.widgets import AnyWidget, Choice, explained, show_number
from pcagui.text.message import Text, message, tr

AUTOMATIC = message("Automatic")
"""What None is called, in a setting that can be left to the program."""
LARGEST_NUMBER = 2**31 - 1
"""That a spin box can hold."""
OnChange = Callable[[Any], object]


def field_for(setting: Setting, on_change: OnChange) -> "Field":
    """`on_change` is told what the user chooses, and not what `show_value` shows."""
    field: Field
    if setting.words.choices:
        field = ChoiceField(setting, on_change)
    elif setting.name == "font":
        field = FontField(on_change)
    elif setting.type is bool:
        field = CheckField(setting, on_change)
    elif setting.value_type is int and setting.words.bounds:
        field = IntegerField(setting, on_change)
    elif setting.value_type is float and setting.words.bounds:
        field = DecimalField(setting, on_change)
    elif setting.type == tuple[str, ...]:
        return TextsField(setting, on_change)
    else:
        raise TypeError(f"{setting.name} needs choices, bounds or a control of its own.")
    return described(field, setting)


def described(widget: AnyWidget, setting: Setting, tip: Text = "") -> AnyWidget:
    """With the setting's name as its id, and with its words. `tip` stands in if they have none."""
    return explained(widget, caption(setting), setting.words.tip or tip, id=setting.name)


def caption(setting: Setting) -> Text:
    return setting.words.label or setting.words.title


def caption_beside(field: object, setting: Setting) -> Text:
    """A check box says its own title."""
    return (setting.words.label or "") if isinstance(field, CheckField) else caption(setting)


class ChoiceField(Choice):
    def __init__(self, setting: Setting, on_change: OnChange) -> None:
        super().__init__(on_change)
        self._titles = dict(setting.words.choices)
        if setting.is_optional:
            self._titles = {None: AUTOMATIC} | self._titles

    def show_value(self, value: Any) -> None:
        self.offer(list(self._titles), value, self._titles.__getitem__)


class FontField(Choice):
    """It lists the fonts only once it is on show, since that can be slow."""

    _family: str | None = None

    def show_value(self, value: Any) -> None:
        self._family = value
        listed = QFontDatabase.families() if self.isVisible() else []
        installed = [family.partition(" [")[0] for family in listed]  # Less any "[foundry]".
        families = list(dict.fromkeys([None, *installed, value]))
        self.offer(families, value, lambda family: family or AUTOMATIC)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.show_value(self._family)


class CheckField(QCheckBox):
    def __init__(self, setting: Setting, on_change: OnChange) -> None:
        super().__init__(str(setting.words.title))
        self.toggled.connect(lambda checked: on_change(checked))

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setChecked(value)


class IntegerField(QSpinBox):
    def __init__(self, setting: Setting, on_change: OnChange) -> None:
        super().__init__()
        _set_up_number(self, setting, max(1, int(setting.words.step)), on_change)

    def show_value(self, value: Any) -> None:
        show_number(self, self.minimum() if value is None else min(value, LARGEST_NUMBER))


class DecimalField(DecimalBox):
    def __init__(self, setting: Setting, on_change: OnChange) -> None:
        super().__init__(decimals=9)
        self._usual = setting.words.usual
        _set_up_number(self, setting, setting.words.step, on_change)

    def textFromValue(self, value: float) -> str:
        """With no trailing zero, and no exponent, which could not be typed back."""
        digits = f"{value:z.{self.decimals()}f}".rstrip("0").rstrip(".")
        return digits.replace(".", self.locale().decimalPoint())

    def stepBy(self, steps: int) -> None:
        if self._usual is not None and self.value() == self.minimum():
            self.setValue(self._usual)
        else:
            super().stepBy(steps)

    def show_value(self, value: Any) -> None:
        show_number(self, self.minimum() if value is None else value)


class TextsField(QLineEdit):
    def __init__(self, setting: Setting, on_change: OnChange) -> None:
        super().__init__()
        lines = filter(None, [setting.words.tip, tr("Put semicolons between them.")])
        explained(self, caption(setting), "\n".join(map(str, lines)), id=setting.name)
        self.textEdited.connect(lambda: on_change(self._texts()))

    def show_value(self, value: Any) -> None:
        if value != self._texts():  # Otherwise a semicolon would vanish as it is typed.
            self.setText("; ".join(value))

    def _texts(self) -> tuple[str, ...]:
        texts = (text.strip() for text in self.text().replace("；", ";").split(";"))
        return tuple(text for text in texts if text)


Field = ChoiceField | FontField | CheckField | IntegerField | DecimalField | TextsField


def _set_up_number(box: Any, setting: Setting, step: float, on_change: OnChange) -> None:
    """In an optional setting, one step below the lowest value stands for None."""
    assert setting.words.bounds is not None
    low, high = setting.words.bounds
    is_optional = setting.is_optional
    box.setRange(
        low - step if is_optional else max(low, -LARGEST_NUMBER), min(high, LARGEST_NUMBER)
    )
    box.setSingleStep(step)
    box.setKeyboardTracking(False)
    if is_optional:
        box.setSpecialValueText(str(AUTOMATIC))
    box.valueChanged.connect(
        lambda value: on_change(None if is_optional and value < low else value)
    )
