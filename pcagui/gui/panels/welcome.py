"""What the window offers while nothing is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from pcagui.files.examples import EXAMPLES
from pcagui.gui.widgets import STRETCH, button, column, holding, label, menu_text, row
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import lesson_title
from pcagui.text.message import tr


def welcome(
    choose_file: Callable[[], None],
    open_example: Callable[[str], None],
    start_lesson: Callable[[str], None],
) -> QWidget:
    title = label("pcagui", "heading")
    font = title.font()
    font.setPointSizeF(2.4 * font.pointSizeF())
    title.setFont(font)
    open_button = button(tr("Open a table…"), choose_file, id="open_table")
    open_button.setMinimumHeight(36)
    examples = QGridLayout()
    examples.setHorizontalSpacing(14)
    for place, (name, example) in enumerate(EXAMPLES.items()):
        opener = button(menu_text(example.title), partial(open_example, name), id=f"example_{name}")
        examples.addWidget(opener, place, 0)
        examples.addWidget(label(example.summary, "quiet"), place, 1)
    lessons = QGridLayout()
    for place, name in enumerate(LESSONS):
        text = f"{place + 1}. {menu_text(lesson_title(name))}"
        link = button(text, partial(start_lesson, name), "link", id=f"lesson_{name}")
        lessons.addWidget(link, place % 3, place // 3)
    content = column(
        title,
        label(tr("See and understand principal component analysis.")),
        open_button,
        label(tr("Or drop a file here, or paste cells from a spreadsheet."), "quiet"),
        label(tr("Examples"), "heading"),
        examples,
        label(tr("Lessons"), "heading"),
        lessons,
        margin=32,
    )
    content.setSpacing(12)
    card = QFrame()
    card.setObjectName("card")
    card.setLayout(content)
    return holding(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
