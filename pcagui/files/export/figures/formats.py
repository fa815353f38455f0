"""The kinds of file that a figure can be saved as."""

from pathlib import Path

from pcagui.text.message import message
from pcagui.text.notes import InputError

FORMATS = ("pdf", "svg", "png")


def format_of(path: Path) -> str:
    if (suffix := path.suffix[1:].lower()) not in FORMATS:
        raise InputError(
            message("A figure’s name ends in .pdf, .svg or .png, unlike {name}.", name=path.name)
        )
    return suffix
