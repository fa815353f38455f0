"""What the window remembers from one run to the next."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings

MOST_RECENT = 8


class Preferences(QSettings):
    def __init__(self) -> None:
        super().__init__(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "pcagui", "pcagui")

    @property
    def recent_files(self) -> list[Path]:
        return [Path(path) for path in cast(list[str], self.value("recent", [], list))]

    def add_recent(self, path: Path) -> None:
        others = (other for other in self.recent_files if other != path)
        self.setValue("recent", [str(each) for each in (path, *others)][:MOST_RECENT])
        self.folder = path.parent

    @property
    def folder(self) -> Path:
        """Where a file was last opened or saved."""
        folder = Path(str(self.value("folder", "")))
        return (folder if folder.is_dir() else Path()).absolute()

    @folder.setter
    def folder(self, folder: Path) -> None:
        self.setValue("folder", str(folder))
