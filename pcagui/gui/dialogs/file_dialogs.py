"""Ask for a file to open or to write."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

TABLES = [
    "Tables and projects (*.csv *.tsv *.txt *.tab *.dat *.data *.gz *.xlsx *.xlsm *.xls *.ods "
    "*.parquet *.npy *.pcagui)",
    "All files (*)",
]


def ask_to_open(parent: QWidget, title: str, folder: Path, then: Callable[[Path], None]) -> None:
    dialog = _dialog(parent, title, folder, TABLES)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    suggestion: Path,
    kinds: Sequence[str],
    then: Callable[[Path, str], None],
) -> None:
    """`then` gets the path, and which of the `kinds` of file was chosen."""
    dialog = _dialog(parent, title, suggestion.parent, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffix_of(kind)))
    dialog.accepted.connect(
        lambda: then(Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter())
    )
    dialog.open()


def suffix_of(kind: str) -> str:
    """The ".pdf" of "PDF (*.pdf)"."""
    return kind.split("*")[-1][:-1]


def _dialog(parent: QWidget, title: str, folder: Path, kinds: Sequence[str]) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setNameFilters(list(kinds))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
