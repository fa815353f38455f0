"""Several pages in one tab, with a row of buttons that choose between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QStackedLayout, QToolButton, QWidget

from pcagui.gui.panels.panel import Deferred
from pcagui.gui.widgets import STRETCH, column, explained, row
from pcagui.text.message import Message


@dataclass(frozen=True)
class Page:
    id: str
    title: Message
    tip: Message
    build: Callable[[], QWidget]
    """Called when the page is first shown."""
    on_chosen: Callable[[], None] = lambda: None


class Switch(QWidget):
    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self._pages = QStackedLayout()
        group = QButtonGroup(self)
        for place, page in enumerate(pages):
            choice = QToolButton(autoRaise=True)
            choice.setText(str(page.title))
            choice.setCheckable(True)
            choice.setChecked(place == 0)
            choice.clicked.connect(partial(self._choose, place, page))
            group.addButton(explained(choice, page.title, page.tip, id=page.id))
        layout = column(row(*group.buttons(), STRETCH, spacing=2), self._pages, spacing=3)
        layout.setContentsMargins(0, 3, 0, 0)
        self.setLayout(layout)
        for page in pages:
            self._pages.addWidget(Deferred(page.build))

    def _choose(self, place: int, page: Page) -> None:
        page.on_chosen()
        self._pages.setCurrentIndex(place)
