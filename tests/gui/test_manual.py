"""Help > Guide, and the links between the manual's pages."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from pcagui.gui.dialogs.manual import MANUAL, Manual, anchor_of

PAGES = [*sorted(MANUAL.glob("*.md")), Path(__file__).parents[2] / "README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings), f"{file}#{anchor}"


def test_the_guide_opens_and_follows_a_link_to_its_heading(app):
    manual = app.command("guide").window.findChild(Manual)
    pages = manual.pages
    assert pages.toPlainText().startswith("Guide")
    pages.anchorClicked.emit(QUrl("methods.md#solvers"))
    assert pages.textCursor().block().text() == "Solvers"
    assert 0 <= pages.cursorRect().top() < 60
    app.press("manual_back", manual)
    assert pages.toPlainText().startswith("Guide")
    manual.close()


def test_every_paragraph_and_picture_is_drawn(app):
    manual = app.command("guide").window.findChild(Manual)
    for page in MANUAL.glob("*.md"):
        manual.pages.setSource(QUrl.fromLocalFile(page))
        document = manual.pages.document()
        layout = document.documentLayout()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        assert all(layout.blockBoundingRect(each).height() for each in blocks if each.text())
        assert "\\|" not in document.toPlainText()
        for name in re.findall(r"!\[.*?\]\((.*?)\)", page.read_text("utf-8")):
            assert document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name)).width()
    manual.close()
