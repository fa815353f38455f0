"""Small controls. They show users' text as plain text, and report only what the user does."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListView,
    QPushButton,
    QSpinBox,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from pcagui.text.message import Text, message

AnyWidget = TypeVar("AnyWidget", bound=QWidget)
AnyLayout = TypeVar("AnyLayout", bound=QBoxLayout)
STRETCH = None
UNBOUNDED = 2**24 - 1
"""Qt's own largest size of a widget."""
Item = QWidget | QLayout | None


def explained(widget: AnyWidget, name: Text, tip: Text, *, id: str = "") -> AnyWidget:
    widget.setAccessibleName(str(name))
    widget.setToolTip(tooltip(tip))
    if id:
        widget.setObjectName(id)
    return widget


def tooltip(text: Text) -> str:
    """Rich text, so that Qt wraps it, with nothing in `text` taken for markup."""
    escaped = html.escape(str(text)).replace("\n", "<br>")
    return f"<qt>{escaped}</qt>" if escaped else ""


def menu_text(text: Text) -> str:
    return str(text).replace("&", "&&").replace("\t", " ")


def column_title(name: str | None) -> Text:
    """In a list of columns from which none need be chosen."""
    return name or message("None")


def label(text: Text = "", style: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(str(text))
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    if wrap:
        widget.setWordWrap(True)
        widget.setMinimumWidth(40)
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def button(
    text: Text, on_click: Callable[[], object], style: str = "", *, id: str = ""
) -> QPushButton:
    widget = QPushButton(str(text))
    widget.setObjectName(id)
    widget.setProperty("look", style)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    if style == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def row(*parts: Item, margin: int = 0, spacing: int = -1) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Item, margin: int = 0, spacing: int = -1) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: AnyLayout, parts: Iterable[Item], margin: int, spacing: int) -> AnyLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def form() -> QFormLayout:
    """Its fields fill its width, as on macOS they otherwise would not."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def split(*parts: QWidget, stacked: bool = False, shares: tuple[int, ...] = ()) -> QSplitter:
    splitter = QSplitter(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
    splitter.setHandleWidth(8)
    for part in parts:
        splitter.addWidget(part)
    shares = shares or (50,) * len(parts)
    # Qt keeps to the proportions only if the sizes exceed the widgets' minimums.
    splitter.setSizes([100 * share for share in shares])
    return splitter


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def titled(title: Text, content: QWidget) -> QWidget:
    return holding(column(label(title, "heading"), content))


def keep_room_for(widget: QWidget) -> None:
    """So that hiding it moves nothing else."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def start_typing(field: QLineEdit | QSpinBox) -> None:
    field.setFocus()
    field.selectAll()


def show_number(box: QSpinBox | QDoubleSpinBox, value: Any, most: Any = None) -> None:
    """Set a spin box without its reporting a change."""
    with QSignalBlocker(box):
        if most is not None and most != box.maximum():
            box.setMaximum(most)
        if value != box.value():
            box.setValue(value)


class ElidedLabel(QLabel):
    """One line that shortens itself when it has no room, and never widens its parent."""

    def __init__(self, style: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(style)

    def setText(self, text: Text) -> None:
        if str(text) != self.text():
            super().setText(str(text))
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class Choice(QComboBox):
    """A drop-down list of values, quick with many thousands of them."""

    def __init__(self, on_choose: Callable[[Any], object], characters: int = 10) -> None:
        super().__init__()
        self.values: Sequence[Any] = ()
        self._texts = QStringListModel(self)
        self.setModel(self._texts)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.setMaxVisibleItems(16)
        if isinstance(view := self.view(), QListView):
            view.setUniformItemSizes(True)
        self.currentIndexChanged.connect(lambda index: on_choose(self.values[index]))

    def offer(self, values: Sequence[Any], current: Any, text: Callable[[Any], Text] = str) -> None:
        with QSignalBlocker(self):
            if values != self.values:
                self.values = values
                self._texts.setStringList([str(text(value)) for value in values])
                longest = max(self._texts.stringList(), key=len, default="")
                self.view().setMinimumWidth(self.fontMetrics().horizontalAdvance(longest[:60]) + 40)
            self.setCurrentIndex(values.index(current) if current in values else -1)


class ComponentBox(QSpinBox):
    """Shows PC1 for component 0."""

    def __init__(self, on_choose: Callable[[int], object]) -> None:
        super().__init__()
        self.setPrefix("PC")
        self.setMinimum(1)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(lambda number: on_choose(number - 1))

    def offer(self, count: int, current: int) -> None:
        show_number(self, current + 1, count)
        self.setEnabled(count > 1)
