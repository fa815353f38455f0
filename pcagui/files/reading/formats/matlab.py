"""Read one matrix of a MATLAB file."""

from dataclasses import dataclass
from math import prod
from pathlib import Path

from pcagui.core.basics import Progress
from pcagui.files.reading.cells import Cells
from pcagui.files.reading.formats.child_process import read_in_child
from pcagui.files.reading.formats.child_readers import matlab_file
from pcagui.files.reading.formats.typed_columns import cells_of_array
from pcagui.files.reading.size_limits import check_cells, most_cells
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import named, quoted

CHOOSE_MATRIX = remedy(message("Choose another"), sheet=None)


@dataclass(frozen=True)
class Matrix:
    cells: Cells
    all_names: list[str]


def read_matrix(file: Path, data: bytes, wanted: str | None, progress: Progress) -> Matrix:
    """The one that is wanted, by name or number, or else the largest."""
    if data.startswith(b"MATLAB 7.3"):
        raise InputError(
            message(
                "{file} is in MATLAB's format 7.3, which cannot be read. Save it again in "
                "MATLAB with save(…, '-v7'), or as CSV.",
                file=file.name,
            )
        )
    damaged = message("{file} is a truncated or damaged MATLAB file.", file=file.name)
    arrays = read_in_child(damaged, progress, matlab_file, data, most_cells())
    shapes = {name: shape for name, (shape, _) in arrays.items()}
    names = list(shapes)
    if not names:
        raise InputError(
            message(
                "{file} holds no matrix of numbers. Save a MATLAB table as CSV, with writetable.",
                file=file.name,
            )
        )
    name = _largest(shapes) if wanted is None else _named(names, wanted)
    shape, array = arrays[name]
    check_cells(shape[0], prod(shape[1:]))
    cells = cells_of_array(array)
    if wanted is None and len(names) > 1:
        text = message(
            "Read the matrix {name}, of {rows:,} by {columns:,}. The file also has {others}.",
            name=quoted(name),
            rows=shape[0],
            columns=shape[1],
            others=named([other for other in names if other != name]),
        )
        cells.notes.append(Note(text, CHOOSE_MATRIX))
    return Matrix(cells, names)


def _largest(shapes: dict[str, tuple[int, ...]]) -> str:
    """A table comes before a vector, and that before a cube."""
    return max(shapes, key=lambda n: (len(shapes[n]) == 2, min(shapes[n]) > 1, prod(shapes[n])))


def _named(names: list[str], wanted: str) -> str:
    if wanted in names:
        return wanted
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(
        message(
            "There is no matrix {name}. The matrices are {names}.",
            name=quoted(wanted),
            names=named(names, 20),
        )
    )
