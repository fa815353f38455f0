"""The controls of a chart's card: beside its title, or beneath it if they would crowd it out."""

from itertools import accumulate

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from pcagui.gui.canvas.card import ChartCard
from pcagui.gui.widgets import STRETCH, holding, row
from pcagui.text.message import Text

SPACING = 6


class CardControls(QObject):
    def __init__(self, card: ChartCard, title: Text) -> None:
        """Room is kept for `title`, and not the chart's own, which may follow the pointer."""
        super().__init__(card)
        self._card = card
        self._title = str(title)
        self._groups: list[QWidget] = []
        self._beside_title = 0
        self._beneath = row(STRETCH, spacing=SPACING)

    def add(self, *controls: QWidget, first: bool = False) -> None:
        """These stay together, on one line."""
        if not self._groups:
            self._card.body.insertLayout(1, self._beneath)
            self._card.installEventFilter(self)
        group = holding(row(*controls, spacing=SPACING))
        self._groups.insert(0 if first else len(self._groups), group)
        self._place(len(self._groups))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        may_change_the_room = event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest)
        if may_change_the_room and (fitting := self._fitting()) != self._beside_title:
            self._place(fitting)
        return False

    def _fitting(self) -> int:
        """How many of the groups have room beside the title."""
        card, margins = self._card, self._card.body.contentsMargins()
        taken = card.title.fontMetrics().horizontalAdvance(self._title) + SPACING
        taken += margins.left() + card.corner.sizeHint().width() + margins.right()
        ends = accumulate(SPACING + group.sizeHint().width() for group in self._groups)
        return sum(taken + end <= card.contentsRect().width() for end in ends)

    def _place(self, beside_title: int) -> None:
        self._beside_title = beside_title
        for place, group in enumerate(self._groups):
            for line in self._card.header, self._beneath:
                line.removeWidget(group)
            (self._card.header if place < beside_title else self._beneath).addWidget(group)
