"""Ask for a file to open or to write."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from pcagui.data.folders import TABLE_SUFFIXES
from pcagui.data.origin import PROJECT_SUFFIX, Files, one_or_several
from pcagui.gui.dialogs.choice import Answer, ask_to_choose
from pcagui.text.message import Text, message, tr


@dataclass(frozen=True)
class FileKind:
    id: str
    title: Text
    suffixes: tuple[str, ...]

    @property
    def name_filter(self) -> str:
        patterns = " ".join(f"*{suffix}" for suffix in self.suffixes)
        return f"{self.title} ({patterns})"


OPENABLE = [
    FileKind("tables", message("Tables and projects"), (*TABLE_SUFFIXES, PROJECT_SUFFIX)),
    FileKind("all", message("All files"), ("",)),
]


class FileDialog(QFileDialog):
    def __init__(
        self, parent: QWidget, title: Text, folder: Path, kinds: Sequence[FileKind]
    ) -> None:
        super().__init__(parent, str(title), str(folder))
        self.kinds = kinds
        # Qt's own Chinese catalogue lacks these two.
        self.setLabelText(self.DialogLabel.LookIn, tr("&Look in:"))
        self.setLabelText(self.DialogLabel.FileType, tr("Files of &type:"))
        self.setNameFilters([kind.name_filter for kind in kinds])
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    @property
    def path(self) -> Path:
        return Path(self.selectedFiles()[0])

    def kind_of(self, name_filter: str) -> FileKind:
        matching = (kind for kind in self.kinds if kind.name_filter == name_filter)
        return next(matching, self.kinds[0])


def ask_to_open(
    parent: QWidget,
    title: Text,
    folder: Path,
    then: Callable[[Path], None],
    kinds: Sequence[FileKind] = OPENABLE,
) -> None:
    dialog = FileDialog(parent, title, folder, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: then(dialog.path))
    dialog.open()


def ask_for_files(
    parent: QWidget, title: Text, folder: Path, then: Callable[[Files], None]
) -> None:
    dialog = FileDialog(parent, title, folder, OPENABLE)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.accepted.connect(lambda: then(one_or_several(list(map(Path, dialog.selectedFiles())))))
    dialog.open()


def ask_for_folder(
    parent: QWidget, title: Text, folder: Path, then: Callable[[Path], None]
) -> None:
    dialog = FileDialog(parent, title, folder, ())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then(dialog.path))
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: Text,
    suggestion: Path,
    kinds: Sequence[FileKind],
    then: Callable[[Path, FileKind], None],
) -> None:
    dialog = FileDialog(parent, title, suggestion.parent, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(kinds[0].suffixes[0])
    dialog.selectFile(suggestion.name)
    dialog.filterSelected.connect(
        lambda name_filter: dialog.setDefaultSuffix(dialog.kind_of(name_filter).suffixes[0])
    )

    def finish() -> None:
        """Qt adds no suffix to a name with a dot in it, such as "Fig. 1" or "run 1.5"."""
        path, kind = dialog.path, dialog.kind_of(dialog.selectedNameFilter())
        completed = path.with_name(path.name + kind.suffixes[0])
        if re.fullmatch(r"\.[A-Za-z]\w*", path.suffix) or os.path.lexists(path):
            then(path, kind)
        elif not os.path.lexists(completed):
            then(completed, kind)
        else:  # The dialog has asked only about the name as it was typed.
            reordered = sorted(kinds, key=lambda each: each != kind)
            rename = partial(ask_to_save, parent, title, completed, reordered, then)
            overwrite = partial(then, completed, kind)
            answers = [
                Answer("rename", message("&Save under another name…"), rename),
                Answer("overwrite", message("&Overwrite"), overwrite, loses_work=True),
            ]
            question = message("{file} already exists.", file=completed.name)
            ask_to_choose(parent, "overwrite_file", title, question, answers)

    dialog.accepted.connect(finish)
    dialog.open()
