"""Make the menus, their actions and their shortcuts from a list of commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from pcagui.gui.icons import icon
from pcagui.text.message import Text


@dataclass(frozen=True)
class Menu:
    id: str
    title: Text
    parent: "Menu | None" = None
    icon: str = ""
    is_one_choice: bool = False
    """Whether checking one of its commands unchecks the others."""


@dataclass(frozen=True)
class Command:
    id: str
    menu: Menu
    text: Text
    run: Callable[[], object]
    shortcut: str = ""
    icon: str = ""
    needs_study: bool = True
    checked: bool | None = None
    starts_group: bool = False
    on_plots: bool = False
    """Whether it is in the plots' own menu too, and so works in a lesson."""
    present_text: Callable[[], Text | None] | None = None
    """For a text that changes. While this gives None, the command has nothing to do."""


class Menus:
    def __init__(self, window: QMainWindow, entries: Iterable[Command | Menu]) -> None:
        """A menu appears with its first command. One that is filled later is an entry itself."""
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self._actions: dict[QAction, Command] = {}
        for entry in entries:
            if isinstance(entry, Menu):
                self.widget(entry)
            else:
                self._add(entry)

    def widget(self, menu: Menu) -> QMenu:
        if menu.id not in self._menus:
            above = self.widget(menu.parent) if menu.parent else self._window.menuBar()
            widget = self._menus[menu.id] = QMenu(str(menu.title), self._window)
            widget.setObjectName(menu.id)
            if menu.icon:
                widget.setIcon(icon(menu.icon))
            above.addMenu(widget)
        return self._menus[menu.id]

    def enable(self, *, has_study: bool, in_lesson: bool) -> None:
        for action, command in self._actions.items():
            has_its_subject = command.on_plots if in_lesson else has_study
            possible = has_its_subject or not command.needs_study
            if command.present_text:
                text = command.present_text()
                action.setText(str(text or command.text))
                # It follows the workspace, which a lesson hides.
                possible = possible and text is not None and not in_lesson
            action.setEnabled(possible)

    def _add(self, command: Command) -> None:
        menu = self.widget(command.menu)
        if command.starts_group:
            menu.addSeparator()
        action = QAction(str(command.text), self._window)
        action.setObjectName(command.id)
        if command.icon:
            action.setIcon(icon(command.icon))
        action.setShortcuts(list(map(QKeySequence, command.shortcut.split())))
        action.setCheckable(command.checked is not None)
        action.setChecked(bool(command.checked))
        action.triggered.connect(lambda: command.run())
        menu.addAction(action)
        if command.menu.is_one_choice:
            action.setActionGroup(menu.findChild(QActionGroup) or QActionGroup(menu))
        self._actions[action] = command
        if command.on_plots:
            self._window.addAction(action)
