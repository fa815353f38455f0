"""The plots and the controls of one step."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QPushButton, QSlider, QWidget

from pcagui.charts.marks.palette import Palette
from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.canvas.dragging import Drag
from pcagui.gui.widgets import STRETCH, Choice, button, column, label, row
from pcagui.lessons.scene import Button, Control, Pick, Plot, Scene, Slider

CONTROLS_IN_A_LINE = 3


class Stage(QWidget):
    """Every scene of a step has the same plots and controls, so they are built once."""

    acted = Signal()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self.cards: list[ChartCard] = []
        plots = row(*(column(*(self._card() for _ in each)) for each in scene.columns))
        for place in range(plots.count()):
            plots.setStretch(place, 1)
        self._controls = [
            _ControlBox(each, partial(self._use, place))
            for place, each in enumerate(scene.controls)
        ]
        per_line = len(self._controls) if len(self._controls) <= CONTROLS_IN_A_LINE else 2
        layout = column(plots)
        layout.setStretch(0, 1)
        for start in range(0, len(self._controls), per_line):
            line = row(spacing=18)
            boxes = self._controls[start : start + per_line]
            # Sliders take the spare width. Without any, it is left empty.
            sliders = [box for box in boxes if isinstance(box.widget, QSlider)]
            for box in boxes:
                line.addWidget(box, stretch=1 if box in sliders else 0)
            line.addStretch(0 if sliders else 1)
            layout.addLayout(line)
        self.setLayout(layout)
        self.setFocusProxy(self._controls[0].widget)

    def show_scene(self, scene: Scene, palette: Palette) -> None:
        self._scene = scene
        for card, plot in zip(self.cards, chain(*scene.columns), strict=True):
            card.show_chart(plot.chart, palette)
        for box, control in zip(self._controls, scene.controls, strict=True):
            box.show_control(control)

    def _card(self) -> ChartCard:
        place = len(self.cards)
        card = ChartCard("lesson_view", zoomable=False)
        self.cards.append(card)
        view = card.view
        card.setSizePolicy(card.sizePolicy().Policy.Ignored, card.sizePolicy().Policy.Ignored)

        def plot() -> Plot:
            return list(chain(*self._scene.columns))[place]

        def on_drag(drag: Drag) -> None:
            self._act(plot().on_drag, view.within_frame(drag.path), drag.first)

        def on_point(target: int | None) -> None:
            if target is not None:
                self._act(plot().on_point, target)

        view.box.choose_handler = lambda adding: on_drag
        view.clicked.connect(lambda target: self._act(plot().on_click, target, view.last_click))
        view.pointed.connect(on_point)
        view.threshold_dragged.connect(lambda level: self._act(plot().on_threshold, level))
        return card

    def _use(self, place: int, *value: int) -> None:
        control = self._scene.controls[place]
        self._act(control.press if isinstance(control, Button) else control.change, *value)

    def _act(self, handler: Callable[..., None] | None, *arguments: Any) -> None:
        if handler:
            handler(*arguments)
            self.acted.emit()


class _ControlBox(QWidget):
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
