"""Where a table came from."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from pcagui.data.dataset import PASTED_NAME, table_title
from pcagui.data.folders import listing
from pcagui.data.read_options import ReadOptions
from pcagui.text.message import Text

PROJECT_SUFFIX = ".pcagui"
STYLE_SUFFIX = ".pcastyle"
Files: TypeAlias = Path | tuple[Path, ...]
"""A file or a folder, or several."""


@dataclass(frozen=True)
class Origin:
    source: Files | str
    """What was opened, or the text that was pasted."""
    options: ReadOptions = ReadOptions()
    new_rows: Path | None = None

    @property
    def name(self) -> str:
        """Fit for a file name. Show `title` instead."""
        return PASTED_NAME if isinstance(self.source, str) else name_of(self.source)

    @property
    def title(self) -> Text:
        return table_title(self.name)

    @property
    def files(self) -> list[Path]:
        """Every file that was read, none of which an export may overwrite."""
        given = [*self.paths, *filter(None, [self.new_rows]), *map(Path, self.options.join)]
        with suppress(OSError):
            return listing(given).tables
        return given

    @property
    def paths(self) -> tuple[Path, ...]:
        return () if isinstance(self.source, str) else paths_of(self.source)

    @property
    def has_several_files(self) -> bool:
        """Unlike that of Path, this test for a folder never raises."""
        return len(self.paths) > 1 or any(map(os.path.isdir, self.paths))

    @property
    def path(self) -> Path | None:
        return self.source if isinstance(self.source, Path) else None


def one_or_several(paths: Sequence[Path]) -> Files:
    return paths[0] if len(paths) == 1 else tuple(paths)


def paths_of(files: Files) -> tuple[Path, ...]:
    return files if isinstance(files, tuple) else (files,)


def name_of(files: Files) -> str:
    """Several are called as in "jan+feb.csv" and "jan+…+dec.csv"."""
    if isinstance(files, Path):
        return files.name or files.absolute().name
    return f"{files[0].stem}{'+' if len(files) == 2 else '+…+'}{files[-1].name}"


def is_project(path: Path) -> bool:
    """By its suffix; one that was saved under another name, by its first member."""
    if path.suffix.lower() == PROJECT_SUFFIX:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(42).endswith(b"\0project.json")
    return False
