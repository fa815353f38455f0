"""The widget for each kind of control that a step can have."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from pcagui.gui.widgets import STRETCH, Choice, button, label, row
from pcagui.lessons.scene import Button, Control, Pick, Slider


class ControlBox(QWidget):
    def __init__(self, control: Control, use: Callable[..., None]) -> None:
        super().__init__()
        self._reading = label()
        self.widget: QPushButton | QSlider | Choice
        name = str(control.name)
        match control:
            case Button():
                self.widget = button(name, use)
                self.setLayout(row(self.widget))
            case Pick():
                longest = max(len(str(option)) for option in control.options)
                self.widget = Choice(use, min(22, longest))
                self.setLayout(row(label(name), self.widget, STRETCH))
            case Slider():
                self.widget = QSlider(Qt.Orientation.Horizontal)
                self.widget.valueChanged.connect(lambda value: use(value))
                self.setLayout(row(label(name), self.widget, self._reading))
        self.widget.setObjectName(control.id)

    def show_control(self, control: Control) -> None:
        widget = self.widget
        widget.setAccessibleName(str(control.name))
        if isinstance(control, Slider) and isinstance(widget, QSlider):
            with QSignalBlocker(widget):
                widget.setRange(*control.bounds)
                widget.setValue(control.value)
                widget.setPageStep(max(1, (control.bounds[1] - control.bounds[0]) // 10))
            reading = str(control.reading)
            self._reading.setText(reading)
            # The slider must not change length under the pointer.
            widest = max(reading, control.widest, key=len) if reading else ""
            needed = self._reading.fontMetrics().horizontalAdvance(widest) + 6
            self._reading.setMinimumWidth(max(needed, self._reading.minimumWidth()))
        elif isinstance(control, Pick) and isinstance(widget, Choice):
            options = control.options
            widget.offer(range(len(options)), control.value, lambda index: str(options[index]))
        elif isinstance(widget, QPushButton):
            widget.setText(str(control.name))
