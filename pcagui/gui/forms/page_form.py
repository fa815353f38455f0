"""The controls for a page as a whole: which one, its size and its grid."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox

from pcagui.charts.marks.page import MILLIMETRES, RESOLUTIONS
from pcagui.gui.forms.fields import AUTOMATIC
from pcagui.gui.icons import icon_button
from pcagui.gui.panels.panel import Panel
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.widgets import STRETCH, Choice, explained, form, row, show_number, start_typing
from pcagui.study.composition import Composition
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.message import Text, message, tr

Size = tuple[float, float | None]
SIZES: dict[Size | None, Text] = {
    (85, None): message("Journal, one column"),
    (170, None): message("Journal, two columns"),
    (254, 143): message("Slide, 16:9"),
    None: message("Another size"),
}


class PageForm(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._form = form()
        self.setLayout(self._form)
        self._which = Choice(lambda page: workspace.change_view(page=page), characters=6)
        explained(self._which, tr("Page"), tr("A project keeps all its pages"), id="page")
        add = icon_button("plus", tr("Start another page"), self._add, id="add_page")
        self._remove = icon_button("remove", tr("Delete this page"), self._delete, id="delete_page")
        self._form.addRow(tr("Page"), row(self._which, add, self._remove, spacing=2))
        self._size = Choice(self._choose_size)
        self._form.addRow(tr("Size"), explained(self._size, tr("Size"), "", id="page_size"))
        self._width = self._add_number("width", tr("Width"), MILLIMETRES, tr("mm"))
        self._height = self._add_number("height", tr("Height"), MILLIMETRES, tr("mm"))
        self._suit = self._check_box("suit_height", tr("To suit the charts"))
        self._suit.clicked.connect(
            lambda on: workspace.change_page(height=None if on else self._height.value())
        )
        self._form.addRow("", self._suit)
        self._columns = Choice(lambda count: workspace.change_page(columns=count))
        explained(self._columns, tr("Across"), tr("Charts side by side"), id="page_columns")
        self._form.addRow(tr("Across"), self._columns)
        self._dpi = self._add_number("dpi", tr("Resolution"), RESOLUTIONS, tr("dpi"))
        self._dpi.setSingleStep(50)
        self._titled = self._check_box("titled", tr("Titles"))
        self._titled.clicked.connect(lambda on: workspace.change_page(titled=on))
        self._captioned = self._check_box("captioned", tr("Captions"))
        self._captioned.clicked.connect(lambda on: workspace.change_page(captioned=on))
        self._form.addRow(tr("Show"), row(self._titled, self._captioned, STRETCH))

    def refresh(self, study: Study, plan: Plan) -> None:
        view, page = plan.view, plan.view.open_page
        pages = range(len(view.pages_on_show))
        self._which.offer(pages, view.page, lambda index: tr("Page {number}", number=index + 1))
        self._remove.setEnabled(bool(view.pages))
        size = page.width, page.height
        known = size if size in SIZES else (page.width, None)
        self._size.offer(list(SIZES), known if known in SIZES else None, SIZES.__getitem__)
        show_number(self._width, round(page.width))
        if page.height is not None:
            show_number(self._height, round(page.height))
        self._suit.setChecked(page.height is None)
        counts = [None, *range(1, max(len(page.slots), page.columns or 0) + 1)]
        self._columns.offer(counts, page.columns, lambda count: str(count or AUTOMATIC))
        show_number(self._dpi, round(page.dpi))
        self._titled.setChecked(page.titled)
        self._captioned.setChecked(page.captioned)

    def show_height(self, millimetres: float) -> None:
        """As it came out, when it is left to suit the charts."""
        if self._suit.isChecked():
            show_number(self._height, round(millimetres))

    def _check_box(self, id: str, title: str) -> QCheckBox:
        return explained(QCheckBox(title), title, "", id=id)

    def _add_number(self, name: str, title: str, bounds: tuple[int, int], unit: str) -> QSpinBox:
        box = number_box(f"page_{name}", title, bounds, unit)
        box.valueChanged.connect(partial(self._change, name))
        self._form.addRow(title, box)
        return box

    def _change(self, name: str, value: float) -> None:
        self.workspace.change_page(**{name: value})

    def _choose_size(self, size: Size | None) -> None:
        if size is None:
            start_typing(self._width)
        else:
            self.workspace.change_page(width=size[0], height=size[1])

    def _add(self) -> None:
        if plan := self.workspace.plan:
            pages = plan.view.pages_on_show
            self.workspace.change_view(pages=(*pages, Composition()), page=len(pages))

    def _delete(self) -> None:
        if plan := self.workspace.plan:
            pages, index = plan.view.pages, plan.view.page
            others = pages[:index] + pages[index + 1 :]
            self.workspace.change_view(pages=others, page=max(index - 1, 0))


def number_box(id: str, title: str, bounds: tuple[int, int], unit: str) -> QSpinBox:
    low, high = bounds
    box = QSpinBox(minimum=low, maximum=high, singleStep=5, suffix=f" {unit}")
    box.setKeyboardTracking(False)
    box.setCorrectionMode(box.CorrectionMode.CorrectToNearestValue)
    return explained(
        box, title, tr("From {low} to {high} {unit}", low=low, high=high, unit=unit), id=id
    )
