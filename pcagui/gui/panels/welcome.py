"""What the window offers while nothing is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QLayout, QScrollArea

from pcagui.data.origin import Files, name_of, paths_of
from pcagui.files.examples import EXAMPLES
from pcagui.gui.commands.opening import Importer
from pcagui.gui.icons import icon
from pcagui.gui.lessons.course import LessonTiles
from pcagui.gui.panels.tiles import GAP, CardButton, TileGrid, tile
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import STRETCH, ElidedLabel, button, column, holding, label, row, tooltip
from pcagui.text.message import tr

SIDE_WIDTH, TILE_WIDTH, PAGE_WIDTH = 34, 17, 210
"""In characters: of the column at the left, the least for a tile, and the most for all."""
MARGIN, GUTTER = 12, 28


class Welcome(QScrollArea):
    """It is filled only once it is clear that no file is on its way."""

    def __init__(
        self,
        workspace: Workspace,
        importer: Importer,
        start_lesson: Callable[[str], None],
        preferences: Preferences,
        theme: Theme,
    ) -> None:
        super().__init__(widgetResizable=True)
        self._workspace = workspace
        self._importer = importer
        self._start_lesson = start_lesson
        self._preferences = preferences
        self._theme = theme
        self._grids: list[TileGrid] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        workspace.changed.connect(self._fill_if_wanted)
        theme.changed.connect(self._arrange)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._grids:
            self._lessons.show_progress()
        QTimer.singleShot(0, self, self._fill_if_wanted)  # A launch opens its file after this.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _fill_if_wanted(self) -> None:
        if self._grids or self._workspace.opening or self._workspace.study:
            return
        self._side = holding(self._ways_in())
        self._content = holding(row(self._side, self._gallery(), spacing=GUTTER))
        self._arrange()
        self.setWidget(holding(column(STRETCH, row(self._content), STRETCH, margin=MARGIN)))
        for each in self.findChildren(CardButton):
            each.focused.connect(partial(self.ensureWidgetVisible, each, 0, MARGIN))

    def _arrange(self) -> None:
        if not self._grids:
            return
        digit = self.fontMetrics().horizontalAdvance("0")
        self._side.setFixedWidth(SIDE_WIDTH * digit)
        self._content.setMaximumWidth(PAGE_WIDTH * digit)
        # Room is always left for the scroll bar, or its coming could rearrange it away again.
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * MARGIN
        room = min(width, PAGE_WIDTH * digit) - SIDE_WIDTH * digit - GUTTER
        for grid in self._grids:
            grid.arrange((room + GAP) // (TILE_WIDTH * digit + GAP))

    def _ways_in(self) -> QLayout:
        choose = button(tr("Open a table…"), self._importer.choose_file, "main", id="open_table")
        paste = button(tr("Paste cells"), self._importer.paste, id="paste_table")
        paste.setIcon(icon("paste"))
        for each in choose, paste:
            each.setAutoDefault(True)  # So that Enter presses it.
        hint = label(
            tr("Or drop files or a folder here: CSV, Excel, SPSS, Stata, MATLAB or a project."),
            "quiet",
            wrap=True,
        )
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        zone = QFrame()
        zone.setObjectName("drop_zone")
        zone.setLayout(column(choose, paste, hint, margin=18, spacing=10))
        aim = label(tr("See and understand principal component analysis."), "quiet", wrap=True)
        layout = column(label("pcagui", "brand"), aim, spacing=2)
        layout.addSpacing(12)
        layout.addWidget(zone)
        if paths := self._preferences.recent_files:
            layout.addSpacing(12)
            layout.addWidget(label(tr("Recent files"), "section"))
            files = [_RecentFile(place, path, self._theme) for place, path in enumerate(paths)]
            for file in files:
                file.clicked.connect(partial(self._importer.open_file, file.files))
                layout.addWidget(file)
            self._look_for(files)
        layout.addStretch(1)
        return layout

    def _look_for(self, files: list["_RecentFile"]) -> None:
        """In a worker, since a network drive that is away may take long to say so."""

        def mark(gone: list[_RecentFile]) -> None:
            for file in gone:
                file.say_gone()

        self._workspace.new_worker().start(
            lambda progress: [file for file in files if _is_gone(file.files)], mark
        )

    def _gallery(self) -> QLayout:
        examples = []
        for name, example in EXAMPLES.items():
            examples.append(tile(f"example_{name}", example.title, example.summary, self._theme))
            examples[-1].clicked.connect(partial(self._importer.open_example, name))
        lessons = self._lessons = LessonTiles(self._theme, self._preferences, self._start_lesson)
        lessons.show_progress()
        group = QButtonGroup(self)  # The arrow keys move among its buttons.
        for each in *examples, *lessons.tiles:
            group.addButton(each)
        self._grids = [TileGrid(examples), lessons]
        layout = column(label(tr("Examples"), "section"), self._grids[0], spacing=6)
        layout.addSpacing(8)
        layout.addWidget(label(tr("Lessons"), "section"))
        layout.addLayout(self._grids[1])
        layout.addStretch(1)
        return layout


class _RecentFile(CardButton):
    def __init__(self, place: int, files: Files, theme: Theme) -> None:
        path = paths_of(files)[0].parent / name_of(files)
        name, folder = ElidedLabel(), ElidedLabel("caption")
        name.setText(path.name)
        folder.setText(str(path.parent))
        content = column(name, folder, spacing=0)
        content.setContentsMargins(6, 4, 6, 4)
        super().__init__(f"recent_{place}", path.name, content, theme, flat=True)
        self.files, self.path = files, path
        self._name, self._folder = name, folder
        self.setToolTip(tooltip(str(path)))

    def say_gone(self) -> None:
        """It can still be clicked, since its drive may be back by then."""
        self._name.setEnabled(False)
        self._folder.setText(tr("No longer in {folder}", folder=str(self.path.parent)))
        self.setAccessibleDescription(self._folder.text())


def _is_gone(files: Files) -> bool:
    try:
        return not all(path.exists() for path in paths_of(files))
    except OSError:
        return True
