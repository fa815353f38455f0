"""Every way that a table gets into the window."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcagui.core.basics import Progress
from pcagui.files.examples import EXAMPLES, RESOURCES
from pcagui.gui.dialogs.files import ask_to_open
from pcagui.gui.preferences import Preferences
from pcagui.gui.workspace import Workspace
from pcagui.study.dataset import Dataset
from pcagui.study.origin import Origin
from pcagui.study.study import Plan, natural_colour
from pcagui.study.view import View


class Importer(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._workspace, self._preferences = window, workspace, preferences
        workspace.opened.connect(self._remember)

    def choose_file(self) -> None:
        ask_to_open(self._window, "Open a table", self._preferences.folder, self.open_file)

    def open_file(self, path: Path) -> None:
        self.open(Origin(path.absolute()))

    def open_example(self, name: str) -> None:
        example = EXAMPLES[name]
        self.open(Origin(example.path), View(image_shape=example.image_shape))

    def open(self, origin: Origin, view: View | None = None) -> None:
        self.open_dataset(lambda progress: _read(origin, progress), origin, view)

    def open_dataset(
        self,
        make: Callable[[Progress], Dataset],
        origin: Origin | None = None,
        view: View | None = None,
    ) -> None:
        def make_plan(progress: Progress) -> Plan:
            dataset = make(progress)
            return Plan(
                dataset, origin, view=replace(view or View(), colour=natural_colour(dataset))
            )

        self._workspace.open(make_plan)

    def reread(self, **changes: Any) -> None:
        """Read the source again, with these reading options changed and all else kept."""
        plan = self._workspace.plan
        if plan and plan.origin:
            origin = replace(plan.origin, options=replace(plan.origin.options, **changes))
            self._workspace.open(
                lambda progress: replace(plan, dataset=_read(origin, progress), origin=origin)
            )

    def _remember(self) -> None:
        plan = self._workspace.plan
        path = plan.origin.path if plan and plan.origin else None
        if path and not path.is_relative_to(RESOURCES):
            self._preferences.add_recent(path)


def _read(origin: Origin, progress: Progress) -> Dataset:
    # Imported here, in the worker, so that the window is up before polars has loaded.
    from pcagui.files.reading.opening import read_dataset

    return read_dataset(origin, progress)
