"""The plots and the controls of one step."""

from functools import partial
from itertools import chain

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSlider, QWidget

from pcagui.gui.lessons.controls import ControlBox
from pcagui.gui.lessons.plot_card import PlotCard
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import column, row
from pcagui.lessons.scene import Button, Scene, Slider

CONTROLS_IN_A_LINE = 4
PARTS = 100
"""Qt shares out space in whole numbers."""


class Stage(QWidget):
    """Every scene of a step has the same plots and controls, so they are built once."""

    acted = Signal(bool)
    """Whether it was a step of a drag, and so must not glide."""
    released = Signal()

    def __init__(self, scene: Scene, theme: Theme) -> None:
        super().__init__()
        self.scene = scene
        self.cards: list[PlotCard] = []
        self.is_held = False
        plots = row()
        for stacked in scene.columns:
            cards = column()
            for plot in stacked:
                self.cards.append(PlotCard(plot, theme))
                self.cards[-1].acted.connect(self.acted)
                self.cards[-1].view.held.connect(self._on_held)
                cards.addWidget(self.cards[-1], round(PARTS * plot.height))
            plots.addLayout(cards, round(PARTS * stacked[0].width))
        self._controls = [
            ControlBox(each, partial(self._use, place)) for place, each in enumerate(scene.controls)
        ]
        layout = column(plots)
        layout.setStretch(0, 1)
        per_line = CONTROLS_IN_A_LINE if len(self._controls) <= CONTROLS_IN_A_LINE else 3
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
        to_drag = [card.view for card in self.cards if card.plot.handles or card.plot.on_turn]
        others = [*(box.widget for box in self._controls), self.cards[0].view]
        self.setFocusProxy([*to_drag, *others][0])

    @property
    def is_square(self) -> bool:
        """Whether it has one plot of a fixed shape, which needs height more than width."""
        return len(self.cards) == 1 and self.cards[0].plot.chart.aspect is not None

    def show_scene(self, scene: Scene, *, glide: bool, locked: bool) -> None:
        self.scene = scene
        for card, plot in zip(self.cards, chain(*scene.columns), strict=True):
            card.is_locked = locked
            card.show_plot(plot, glide=glide)
        for box, control in zip(self._controls, scene.controls, strict=True):
            box.show_control(control)
            box.setEnabled(not locked)

    def _on_held(self, held: bool) -> None:
        self.is_held = held
        if not held:
            self.released.emit()

    def _use(self, place: int, *value: int) -> None:
        control = self.scene.controls[place]
        if isinstance(control, Button):
            control.press()
        else:
            control.change(*value)
        for card in self.cards:
            card.let_go()
        self.acted.emit(isinstance(control, Slider))
