"""The kinds of file that a figure can be saved as."""

from pathlib import Path

from pcagui.text.message import message
from pcagui.text.notes import InputError

FORMATS = ("pdf", "svg", "png", "tiff", "eps")


def format_of(path: Path) -> str:
    suffix = path.suffix[1:].lower()
    if (kind := "tiff" if suffix == "tif" else suffix) not in FORMATS:
        raise InputError(
            message(
                "A figure’s name ends in .pdf, .svg, .png, .tiff or .eps, unlike {name}.",
                name=path.name,
            )
        )
    return kind
