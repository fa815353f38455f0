"""Where a table came from."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcagui.data.dataset import PASTED_NAME, table_title
from pcagui.data.read_options import ReadOptions
from pcagui.text.message import Text

PROJECT_SUFFIX = ".pcagui"


@dataclass(frozen=True)
class Origin:
    source: Path | str
    """A file, or the text that was pasted."""
    options: ReadOptions = ReadOptions()
    new_rows: Path | None = None

    @property
    def name(self) -> str:
        """Fit for a file name. Show `title` instead."""
        return self.source.name if isinstance(self.source, Path) else PASTED_NAME

    @property
    def title(self) -> Text:
        return table_title(self.name)

    @property
    def files(self) -> list[Path]:
        """Every file that was read, none of which an export may overwrite."""
        return [*filter(None, [self.path, self.new_rows]), *map(Path, self.options.join)]

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None


def is_project(path: Path) -> bool:
    """By its suffix; one that was saved under another name, by its first member."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(42).endswith(b"\0project.json")
    return False
