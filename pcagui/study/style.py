"""How a figure looks, whatever it shows."""

from dataclasses import dataclass

from pcagui.data.settings import Words, setting
from pcagui.text.message import message


@dataclass(frozen=True)
class Style:
    """Every size is in points."""

    font_size: float = setting(9.0, Words(message("Font size"), bounds=(4, 72)))
    narrow_font_size: float = setting(
        7.0, Words(message("Font size in a narrow figure"), bounds=(4, 72))
    )
    """For a chart that is about as wide as one column of a journal, or less."""
    axis_width: float = setting(0.6, Words(message("Axis line width"), bounds=(0, 10)))
