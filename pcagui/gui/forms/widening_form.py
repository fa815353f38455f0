"""The three columns by which a long table is widened."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from pcagui.data.read_options import widening_names, widening_text
from pcagui.gui.widgets import Choice, explained, row
from pcagui.text.message import Text, message
from pcagui.text.wording import listed

Names = tuple[str, ...]
"""One column, or none. The rows may be known by several."""
PARTS = {
    "widen_rows": (message("Rows from…"), message("The column that names the samples")),
    "widen_columns": (message("Columns from…"), message("The column that names the variables")),
    "widen_values": (message("Values from…"), message("The column of measurements")),
}


class WideningForm(QWidget):
    """It gives the option once all three are chosen, and None until then."""

    def __init__(self, widen: str | None, on_change: Callable[[str | None], object]) -> None:
        super().__init__()
        self._on_change = on_change
        names = widening_names(widen) if widen else ()
        self._chosen = dict(zip(PARTS, [names[:-2], names[-2:-1], names[-1:]], strict=True))
        self._boxes = {
            id: explained(Choice(partial(self._choose, id)), title, tip, id=id)
            for id, (title, tip) in PARTS.items()
        }
        self.setLayout(row(*self._boxes.values()))
        self.show_columns([])

    def show_columns(self, names: Sequence[str]) -> None:
        for id, box in self._boxes.items():
            values = dict.fromkeys([(), *((name,) for name in names), self._chosen[id]])
            box.offer(list(values), self._chosen[id], partial(_title, PARTS[id][0]))

    def _choose(self, id: str, names: Names) -> None:
        self._chosen[id] = names
        chosen = [name for each in self._chosen.values() for name in each]
        self._on_change(widening_text(chosen) if all(self._chosen.values()) else None)


def _title(prompt: Text, names: Names) -> Text:
    return listed(names) if names else prompt
