"""The plots and the buttons of one step."""

from functools import partial
from itertools import chain

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pcagui.gui.lessons.plot_card import PlotCard
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, button, column, row
from pcagui.lessons.scene import Scene

PARTS = 100
"""Qt shares out space in whole numbers."""


class Stage(QWidget):
    """Every scene of a step has the same plots and buttons, so they are built once."""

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
        self._buttons = [
            button(str(each.name), partial(self._press, place), id=each.id)
            for place, each in enumerate(scene.buttons)
        ]
        layout = column(plots)
        layout.setStretch(0, 1)
        if self._buttons:
            layout.addLayout(row(*self._buttons, STRETCH))
        self.setLayout(layout)
        to_drag = [card for card in self.cards if card.plot.handles or card.plot.on_turn]
        self.setFocusProxy((to_drag or self.cards)[0].view)

    @property
    def is_square(self) -> bool:
        """Whether it has one plot of a fixed shape, which needs height more than width."""
        return len(self.cards) == 1 and self.cards[0].plot.chart.aspect is not None

    def show_scene(self, scene: Scene, *, glide: bool, locked: bool) -> None:
        self.scene = scene
        for card, plot in zip(self.cards, chain(*scene.columns), strict=True):
            card.is_locked = locked
            card.show_plot(plot, glide=glide)
        for each in self._buttons:
            each.setEnabled(not locked)

    def _on_held(self, held: bool) -> None:
        self.is_held = held
        if not held:
            self.released.emit()

    def _press(self, place: int) -> None:
        self.scene.buttons[place].press()
        for card in self.cards:
            card.let_go()
        self.acted.emit(False)
