"""The main window: it lays out the parts and connects them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMessageBox, QStackedWidget

from pcagui.files.examples import RESOURCES
from pcagui.gui.commands.catalogue import (
    EXPORT,
    RECENT,
    STYLE,
    analysis_commands,
    edit_commands,
    file_commands,
    help_commands,
    language_commands,
    lesson_commands,
    style_commands,
    tour_commands,
    view_commands,
)
from pcagui.gui.commands.crash_recovery import Recovery
from pcagui.gui.commands.exporting import Exporter
from pcagui.gui.commands.figures import Figures
from pcagui.gui.commands.menus import Menus
from pcagui.gui.commands.opening import Importer, files_in
from pcagui.gui.commands.quitting import Quitter
from pcagui.gui.commands.saving import Saver
from pcagui.gui.commands.styles import Styles
from pcagui.gui.commands.undo_keys import UndoKeys
from pcagui.gui.dialogs.roles_dialog import RolesDialog
from pcagui.gui.lecture import Lecture
from pcagui.gui.lessons.course import Course
from pcagui.gui.lessons.tour_editor import TourEditor
from pcagui.gui.lessons.tour_player import TourPlayer, show_view, view_on_show
from pcagui.gui.panels.finder import Finder
from pcagui.gui.panels.selection import SelectionPanel
from pcagui.gui.panels.sidebar import Sidebar
from pcagui.gui.panels.status import Banner, StatusBar
from pcagui.gui.panels.welcome import Welcome
from pcagui.gui.state.preferences import Preferences
from pcagui.gui.state.worker import Worker
from pcagui.gui.state.workspace import Workspace
from pcagui.gui.tabs.catalogue import make_tabs
from pcagui.gui.theme import Theme
from pcagui.gui.widgets import column, holding, row
from pcagui.study.history import Document
from pcagui.text.message import Text, message

if TYPE_CHECKING:
    from pcagui.gui.lessons.player import Player

WELCOME_PAGE, STUDY_PAGE = 0, 1
FIRST_SIZE = QSize(1360, 820)
WINDOW_FRAME = QSize(4, 36)
NARROWEST_TABS = 480
QUIT_PATIENCE = 0.3
"""Seconds for a cancelled job to stop, and for an export to remove its draft."""


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.theme = Theme(self, self.preferences)
        self.workspace = Workspace(self)
        self.banner = Banner()
        self.status = StatusBar(self.workspace)
        self.importer = Importer(self, self.workspace, self.preferences, self.banner)
        self.exporter = Exporter(self, self.workspace, self.preferences, self.banner)
        self.styles = Styles(self, self.workspace, self.preferences)
        self.saver = Saver(self, self.workspace, self.preferences, self.banner)
        self.recovery = Recovery(self.workspace, self.preferences.recovery_folder)
        self.quitter = Quitter(self, self.workspace, self.saver, self.recovery)
        self.selection = SelectionPanel(self.workspace, lambda: self.exporter.export("selection"))
        self.sidebar = Sidebar(self.workspace, self.selection)
        self.finder = Finder(self.workspace, self.status.announce)
        self.tabs = make_tabs(self.workspace, self.theme, self.exporter)
        self.tabs.setCornerWidget(self.finder)
        self.figures = Figures(
            self.tabs, self.workspace, self.exporter, self.preferences, self.banner
        )
        self._measurer = self.workspace.new_worker()
        self._player: Player | None = None
        self._course: Course | None = None
        self.lecture = Lecture(self, self.theme)
        self.tour = TourPlayer(self.workspace, self.tabs, self.theme, self.lecture.toggle)
        self._waiting_lesson: str | None = None
        self._document: Document | None = None
        self._closing_unasked = False
        self._lay_out()
        self._make_menus()

        self.exporter.finished.connect(self._on_written)
        self.saver.saved.connect(self._on_written)
        self.saver.saved.connect(self._show_title)
        self.saver.saved.connect(self.recovery.keep)
        self.workspace.changed.connect(self._show_title)
        self.workspace.opened.connect(self._on_opened)
        self.workspace.glimpsed.connect(self._on_glimpsed)
        self.workspace.fitted.connect(self._expire_banner)
        self.workspace.worker.busy_changed.connect(self._show_busy)
        self.workspace.worker.busy_changed.connect(self._start_waiting_lesson)
        self.tour.moved.connect(self._make_room_for_tour)
        self.theme.changed.connect(self._make_room_for_tour)
        self.sidebar.columns_wanted.connect(self.edit_roles)
        self.sidebar.prepare.step_chosen.connect(partial(show_view, self.tabs, "prepare_tab", ""))
        self.sidebar.labels_wanted.connect(self.importer.join_labels)
        self.sidebar.remedy_chosen.connect(self.importer.apply_remedy)

        self.setWindowTitle("pcagui")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self.setProperty("busy", False)
        self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - WINDOW_FRAME))
        if isinstance(geometry := self.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)

    @property
    def workers(self) -> list[Worker]:
        return list(self.findChildren(Worker))

    @property
    def in_lesson(self) -> bool:
        return self._pages.currentWidget() is self._player

    @property
    def player(self) -> "Player":
        if self._player is None:
            from pcagui.gui.lessons.player import Player

            self._player = Player(self.workspace, self.theme, self.preferences, self.lecture.toggle)
            self._player.course_wanted.connect(self.show_course)
            self._pages.addWidget(self._player)
            self._player.started.connect(self._show_page)
            self._player.ended.connect(self._show_page)
        return self._player

    def start_lesson(self, name: str) -> None:
        """If a table is being opened, wait for it, since its arrival would end the lesson."""
        self._waiting_lesson = name if self.workspace.opening else None
        if self._waiting_lesson is None:
            self.player.start(name)

    def show_course(self) -> None:
        if self._course is None:
            self._course = Course(self.theme, self.preferences, self.start_lesson, self._show_page)
            self._pages.addWidget(self._course)
        if self._player:
            self._player.leave()
        self.tour.leave()
        self._pages.setCurrentWidget(self._course)
        self._enable_commands()

    def edit_tour(self) -> TourEditor:
        self.tour.leave()
        editor = self.findChild(TourEditor) or TourEditor(self.workspace, self.tabs, self.tour.play)
        editor.show()
        editor.activateWindow()
        return editor

    def escape(self) -> None:
        """Cancel what is running. With nothing running, go back one level."""
        if any(worker.busy for worker in self.workers):
            self.cancel()
        elif not self.tour.is_playing and self.figures.show_all_plots():
            return
        elif self.lecture.is_on:
            self.lecture.toggle()
        elif self.in_lesson:
            self.player.leave()
        elif self.tour.is_playing:
            self.tour.leave()
        elif self._pages.currentWidget() is self._course:
            self._show_page()

    def cancel(self) -> None:
        for worker in self.workers:
            worker.cancel()

    def edit_roles(self) -> None:
        dialog = self.findChild(RolesDialog) or RolesDialog(self, self.workspace, self._measurer)
        dialog.show()
        dialog.activateWindow()

    def close(self) -> bool:
        """Close with no question. Qt's own closing does not come through here, and so does ask."""
        self._closing_unasked = True
        try:
            return super().close()
        finally:
            self._closing_unasked = False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if files := files_in(event.mimeData()):
            self.importer.open_file(files)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.unsaved_work and not self._closing_unasked:
            event.ignore()
            self.quitter.quit()
            return
        if self.lecture.is_on:
            self.lecture.toggle()
        self.preferences.setValue("geometry", self.saveGeometry())
        self.preferences.sync()
        for question in self.findChildren(QMessageBox):
            question.close()
        self.cancel()
        if self._player:
            self._player.leave()
        for worker in self.workers:
            worker.stop(QUIT_PATIENCE)
        self.recovery.end()
        super().closeEvent(event)
        self.closed.emit()

    def _lay_out(self) -> None:
        # Large text squeezes the tabs, and does not push the window off the screen.
        self.tabs.setMinimumWidth(NARROWEST_TABS)
        self._pages = QStackedWidget()
        self._pages.addWidget(
            Welcome(self.workspace, self.importer, self.start_lesson, self.preferences, self.theme)
        )
        self._pages.addWidget(holding(row(self.sidebar, self.tabs, spacing=10)))
        layout = column(self.banner, self._pages, self.tour)
        layout.setContentsMargins(10, 6, 8, 2)
        layout.setStretch(1, 1)
        self.setCentralWidget(holding(layout))
        self.setStatusBar(self.status)

    def _make_menus(self) -> None:
        entries = [
            *file_commands(self.importer, self.saver, self.exporter, self.figures, self.quitter),
            *edit_commands(
                self.workspace, self.exporter, self.figures, self.finder, self.selection
            ),
            *style_commands(self.styles, self.exporter, self.workspace, self.selection),
            *analysis_commands(self.sidebar.controls, self.edit_roles, self.escape),
            *view_commands(self.tabs, self.figures, self.theme),
            *language_commands(self.preferences, self.status.announce),
            *lesson_commands(self.start_lesson, self.show_course, self.lecture.toggle),
            *tour_commands(self.workspace, self.edit_tour, self.tour),
            *help_commands(self),
        ]
        self.menus = Menus(self, entries)
        self.sidebar.export.setMenu(self.menus.widget(EXPORT))
        self.sidebar.controls.styles.setMenu(self.menus.widget(STYLE))
        recent = self.menus.widget(RECENT)
        recent.aboutToShow.connect(partial(self.importer.list_recent_files, recent))
        self.workspace.changed.connect(self._enable_commands)
        self._enable_commands()
        UndoKeys(self)

    def _enable_commands(self) -> None:
        self.menus.enable(
            has_study=self.workspace.study is not None
            and not self.workspace.is_provisional
            and self._pages.currentWidget() is not self._course,
            in_lesson=self.in_lesson,
        )

    def _make_room_for_tour(self) -> None:
        """In a hall, the plots need the side bar's room."""
        if self.tour.is_playing:
            for editor in self.findChildren(TourEditor):
                editor.close()
        is_filled = bool(view_on_show(self.tabs)[1])
        is_in_a_hall = self.tour.is_playing and self.theme.lecture_scale > 1
        self.sidebar.setVisible(not (is_filled or is_in_a_hall))

    def _start_waiting_lesson(self) -> None:
        if self._waiting_lesson:
            self.start_lesson(self._waiting_lesson)

    def _show_title(self) -> None:
        study, document = self.workspace.study, self.workspace.document
        if study and document and not self.workspace.is_provisional:
            name = document.path.name if document.path else str(study.dataset.title)
            # Qt shows [*] as the mark of unsaved work, unless it is doubled.
            escaped = name.replace("[*]", "[*][*]")
            self.setWindowTitle(f"{escaped}[*] – pcagui")
            self.setWindowModified(self.workspace.unsaved)

    def _show_busy(self) -> None:
        """For scripts. It ends a turn of the loop late, when the last picture has been painted."""
        if self.workspace.worker.busy:
            self.setProperty("busy", True)
        else:
            QTimer.singleShot(0, self, self._end_busy)

    def _end_busy(self) -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.setProperty("busy", self.workspace.worker.busy)

    def _expire_banner(self) -> None:
        if not self.workspace.opening:  # A failed opening's message stays as the old study returns.
            self.banner.expire()

    def _on_glimpsed(self) -> None:
        is_provisional = self.workspace.is_provisional
        for part in self.tabs.tabBar(), self.finder:
            part.setEnabled(not is_provisional)
        if is_provisional:
            self.tabs.setCurrentIndex(0)
        if not self.in_lesson:
            self._show_study_or_welcome()
        self._enable_commands()

    def _show_study_or_welcome(self) -> None:
        self._pages.setCurrentIndex(STUDY_PAGE if self.workspace.study else WELCOME_PAGE)

    def _show_page(self) -> None:
        self.banner.expire()
        if self._player and self._player.open:
            self.tour.leave()
            self._pages.setCurrentWidget(self._player)
            for dialog in self.findChildren(QDialog):
                dialog.close()
        else:
            self._show_study_or_welcome()
        self.status.summary.setVisible(not self.in_lesson)
        self._enable_commands()

    def _on_opened(self) -> None:
        if self.in_lesson:
            self.player.leave()
        self._on_glimpsed()
        self._show_page()
        self.tour.offer()
        is_another = self.workspace.document is not self._document
        self._document = self.workspace.document
        if is_another and (left := self.workspace.left_behind):
            table = left.plan.dataset.title
            self.status.announce(
                message("Undo brings back your unsaved work on {table}.", table=table)
            )

    def _on_written(self, news: Text) -> None:
        self.banner.expire()
        self.status.announce(news)
