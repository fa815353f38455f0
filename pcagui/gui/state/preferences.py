"""What the window remembers from one run to the next."""

from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QSettings

from pcagui.charts.marks.page import Page
from pcagui.data.origin import Files, one_or_several, paths_of
from pcagui.files.languages import LANGUAGES

MOST_RECENT = 8
FIRST_RELEASE_KINDS = {
    "table": ("kind/CSV", {"CSV with semicolons and decimal commas (*.csv)": "european"}),
    "figure": ("kind/PDF", {"SVG (*.svg)": "svg", "PNG (*.png)": "png"}),
}
"""The first release stored a file dialog's English filter. Its key, and the id for each filter."""


class Preferences(QSettings):
    def __init__(self) -> None:
        super().__init__(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "pcagui", "pcagui")

    @property
    def recent_files(self) -> list[Files]:
        """Files that were opened together are stored as the lines of one entry."""
        entries = cast(list[str], self.value("recent", [], list))
        return [one_or_several(list(map(Path, entry.split("\n")))) for entry in entries]

    def add_recent(self, files: Files) -> None:
        others = (other for other in self.recent_files if other != files)
        entries = ["\n".join(map(str, paths_of(each))) for each in (files, *others)]
        self.setValue("recent", entries[:MOST_RECENT])
        self.folder = paths_of(files)[0].parent

    @property
    def folder(self) -> Path:
        """Where a file was last opened or saved."""
        folder = Path(str(self.value("folder", "")))
        return (folder if folder.is_dir() else Path()).absolute()

    @folder.setter
    def folder(self, folder: Path) -> None:
        self.setValue("folder", str(folder))

    @property
    def language(self) -> str | None:
        """None to follow the system."""
        stored = str(self.value("language"))
        return stored if stored in LANGUAGES else None

    @language.setter
    def language(self, language: str | None) -> None:
        self.setValue("language", language or "")

    @property
    def page(self) -> Page:
        """The size of the last figure."""
        values: dict[str, Any] = {
            name: self.value(f"figure/{name}", default, type(default))
            for name, default in vars(Page()).items()
        }
        return Page(**values)

    @page.setter
    def page(self, page: Page) -> None:
        for name, value in vars(page).items():
            self.setValue(f"figure/{name}", value)

    def file_kind(self, export: str) -> str | None:
        """The id of the kind of file that this export was last saved as."""
        if stored := self.value(f"kind/{export}"):
            return str(stored)
        if export in FIRST_RELEASE_KINDS:
            key, ids = FIRST_RELEASE_KINDS[export]
            return ids.get(str(self.value(key)))
        return None

    def set_file_kind(self, export: str, id: str) -> None:
        self.setValue(f"kind/{export}", id)

    def steps_done(self, lesson: str) -> set[str]:
        return set(cast(list[str], self.value(f"course/{lesson}", [], list)))

    def note_step_done(self, lesson: str, step: str) -> None:
        self.setValue(f"course/{lesson}", sorted(self.steps_done(lesson) | {step}))

    @property
    def recovery_folder(self) -> Path:
        return Path(self.fileName()).with_name("recovery")
