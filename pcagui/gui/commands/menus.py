"""Every command, declared once. The table feeds the menus and the shortcuts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.gui.commands.undo_keys import UndoKeys
from pcagui.gui.widgets import menu_text
from pcagui.lessons.catalogue import LESSONS
from pcagui.lessons.lesson_text import lesson_title
from pcagui.results.tables import TABLES

if TYPE_CHECKING:
    from pcagui.gui.window import MainWindow

FILE, EDIT, ANALYSIS, VIEW, HELP = "&File", "&Edit", "&Analysis", "&View", "&Help"
EXPORT, RECENT = f"{FILE}/&Export", f"{FILE}/Open &recent"


@dataclass(frozen=True)
class Command:
    menu: str
    text: str
    run: Callable[[], object]
    shortcut: str = ""
    needs_study: bool = True
    checked: bool | None = None
    starts_group: bool = False
    on_plots: bool = False
    """Whether it is in the plots' own menu too, and so works in a lesson."""
    detail: Callable[[], str | None] | None = None
    """What follows its text; with None, it has nothing to do."""


def commands(window: "MainWindow") -> Iterator[Command]:
    importer, exporter, workspace = window.importer, window.exporter, window.workspace
    controls = window.sidebar.controls
    anytime = partial(Command, needs_study=False)

    yield anytime(FILE, "&Open…", importer.choose_file, "Ctrl+O")
    yield anytime(RECENT, "", lambda: None)
    for name, example in EXAMPLES.items():
        yield anytime(
            f"{FILE}/Open e&xample", str(example.title), partial(importer.open_example, name)
        )
    yield anytime(FILE, "&Paste cells", importer.paste, "Ctrl+V")
    yield Command(FILE, "Re&load", importer.reread, "F5", starts_group=True)
    yield Command(FILE, "&Import settings…", importer.edit_settings)
    yield Command(FILE, "&Join labels…", importer.join_labels)
    yield Command(FILE, "Project &new rows…", importer.add_new_rows)
    yield Command(FILE, "&Save project", window.saver.save, "Ctrl+S", starts_group=True)
    yield Command(FILE, "Save project &as…", window.saver.save_as, "Ctrl+Shift+S")
    yield Command(EXPORT, "Save &figure…", window.export_figure, "Ctrl+Shift+E", on_plots=True)
    yield Command(EXPORT, "&Report…", exporter.export_report)
    for name, kind in TABLES.items():
        group, text = kind.submenu or ("", kind.title)
        menu, shortcut = f"{EXPORT}/{group}".rstrip("/"), "Ctrl+E" if name == "scores" else ""
        export = partial(exporter.export, name)
        yield Command(menu, f"{text}…", export, shortcut, starts_group=name == "data")
    yield anytime(FILE, "&Quit", window.quitter.quit, "Ctrl+Q", starts_group=True)

    yield Command(EDIT, "&Undo", workspace.undo, "Ctrl+Z", detail=lambda: workspace.undoable)
    yield Command(
        EDIT, "&Redo", workspace.redo, "Ctrl+Shift+Z Ctrl+Y", detail=lambda: workspace.redoable
    )
    yield Command(
        EDIT, "Copy fi&gure", window.copy_figure, "Ctrl+Shift+C", starts_group=True, on_plots=True
    )
    yield Command(EDIT, "Copy as &Python", exporter.copy_script)
    yield Command(EDIT, "Copy as co&mmand", exporter.copy_command)
    selection, select = window.selection, workspace.select
    yield Command(EDIT, "&Find rows", window.finder.search.setFocus, "Ctrl+F", starts_group=True)
    yield Command(EDIT, "Select n&othing", lambda: select(Rows()), "Ctrl+Shift+A")
    yield Command(EDIT, "&Name the selection…", selection.name_group, "Ctrl+G")
    yield Command(EDIT, "E&xclude or restore the selection", selection.toggle_excluded, "Del")
    yield Command(EDIT, "Restore &all rows", selection.restore_all)

    yield Command(ANALYSIS, "C&olumns…", window.edit_roles, "Ctrl+L")
    yield Command(ANALYSIS, "Keep one &more", controls.count.stepUp, "Ctrl+]", starts_group=True)
    yield Command(ANALYSIS, "Keep one &fewer", controls.count.stepDown, "Ctrl+[")
    yield Command(ANALYSIS, "Fl&ip the sign", controls.flip.toggle, "Ctrl+I")
    yield anytime(ANALYSIS, "&Cancel", window.escape, "Esc", starts_group=True)

    for index in range(window.tabs.count()):
        show = partial(window.tabs.setCurrentIndex, index)
        yield Command(VIEW, window.tabs.tabText(index), show, f"Ctrl+{index + 1}")
    yield Command(
        VIEW, "Reset &zoom", window.reset_zoom, "Ctrl+0", starts_group=True, on_plots=True
    )
    yield anytime(VIEW, "&Dark theme", window.toggle_theme, "Ctrl+D", checked=window.theme.dark)
    for name in LESSONS:
        yield anytime(
            "&Lessons", menu_text(str(lesson_title(name))), partial(window.start_lesson, name)
        )
    yield anytime(HELP, "&About pcagui", window.show_about)


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self._actions: dict[QAction, Command] = {}
        for command in commands(window):
            menu = self[command.menu]
            if command.text:
                self._add(menu, command)
        self[RECENT].aboutToShow.connect(self._list_recent)
        window.workspace.changed.connect(self.enable)
        self.enable()
        UndoKeys(window)

    def __getitem__(self, path: str) -> QMenu:
        if path not in self._menus:
            above, _, title = path.rpartition("/")
            self._menus[path] = QMenu(title, self._window)
            (self[above] if above else self._window.menuBar()).addMenu(self._menus[path])
        return self._menus[path]

    def _add(self, menu: QMenu, command: Command) -> None:
        if command.starts_group:
            menu.addSeparator()
        action = QAction(command.text, self._window)
        action.setShortcuts(list(map(QKeySequence, command.shortcut.split())))
        action.setCheckable(command.checked is not None)
        action.setChecked(bool(command.checked))
        action.triggered.connect(lambda: command.run())
        menu.addAction(action)
        self._actions[action] = command
        if command.on_plots:
            self._window.addAction(action)

    def enable(self) -> None:
        in_lesson = self._window.in_lesson
        on_show = self._window.workspace.study is not None and not in_lesson
        for action, command in self._actions.items():
            possible = on_show or not command.needs_study or (command.on_plots and in_lesson)
            if command.detail:
                detail = command.detail()
                action.setText(f"{command.text}: {menu_text(detail)}" if detail else command.text)
                possible = possible and detail is not None
            action.setEnabled(possible)

    def _list_recent(self) -> None:
        menu = self[RECENT]
        menu.clear()
        for path in self._window.preferences.recent_files:
            menu.addAction(menu_text(str(path)), partial(self._window.importer.open_file, path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)
