"""The controls of a chart's card: beside its title, or beneath it if they would crowd it out."""

from itertools import accumulate

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QSizePolicy, QSpacerItem, QWidget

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
        self._strut = QSpacerItem(0, 0, vData=QSizePolicy.Policy.Fixed)

    def add(self, *controls: QWidget, first: bool = False) -> None:
        """These stay together, on one line."""
        if not self._groups:
            self._card.body.insertLayout(1, self._beneath)
            self._card.body.insertItem(1, self._strut)
            self._card.installEventFilter(self)
        group = holding(row(*controls, spacing=SPACING))
        self._groups.insert(0 if first else len(self._groups), group)
        self._place(len(self._groups))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return False

    def _fit(self) -> None:
        card, margins = self._card, self._card.body.contentsMargins()
        room = card.contentsRect().width() - margins.left() - margins.right()
        title = card.title.fontMetrics().horizontalAdvance(self._title)
        taken = title + SPACING + card.corner.sizeHint().width()
        ends = list(accumulate(SPACING + group.sizeHint().width() for group in self._groups))
        fitting = sum(taken + end <= room for end in ends)
        if fitting != self._beside_title:
            self._place(fitting)
        # If the card's least width followed the placing, each could change the other for ever.
        least = min(ends[-1], *(max(taken + end, ends[-1] - end) for end in ends))
        if least != self._strut.sizeHint().width():
            self._strut.changeSize(least, 0, vData=QSizePolicy.Policy.Fixed)
            card.body.invalidate()

    def _place(self, beside_title: int) -> None:
        self._beside_title = beside_title
        for place, group in enumerate(self._groups):
            for line in self._card.header, self._beneath:
                line.removeWidget(group)
            (self._card.header if place < beside_title else self._beneath).addWidget(group)
