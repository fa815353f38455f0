"""The calls to readers that a damaged file can crash. `child_process` runs this as a script.

It imports nothing of ours, so that it starts quickly.
"""

import io
import pickle
import sys
from collections.abc import Iterator, Mapping
from math import prod
from typing import Any

import numpy as np


def statistics_file(
    data: bytes, most_cells: int, is_spss: bool, encoding: str | None
) -> tuple[dict[str, Any] | None, dict[str, Any]]:
    """The columns, unless they have too many cells, and what the file declares about them."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
    # Stata's own missing values would come as letters among the numbers.
    options = {"output_format": "dict", "encoding": encoding, "user_missing": is_spss}
    _, declared = read(io.BytesIO(data), metadataonly=True, **options)
    if (declared.number_rows or 0) * declared.number_columns > most_cells:
        return None, vars(declared)
    columns, declared = read(io.BytesIO(data), **options)
    return {name: _column(cells) for name, cells in columns.items()}, vars(declared)


def _column(cells: list[Any]) -> Any:
    if isinstance(next((cell for cell in cells if cell is not None), 0), int | float):
        return np.array(cells, np.float64)
    return [None if cell is None else str(cell) for cell in cells]


def matlab_file(data: bytes, most_cells: int) -> dict[str, tuple[tuple[int, ...], Any]]:
    """Each array of numbers, with its shape. One with too many cells has only its shape."""
    from scipy.io import loadmat, whosmat

    shapes = {name: shape for name, shape, _ in whosmat(io.BytesIO(data))}
    small = [name for name, shape in shapes.items() if prod(shape) <= most_cells]
    loaded = loadmat(io.BytesIO(data), variable_names=small)
    found = dict(_arrays({name: loaded[name] for name in small if not name.startswith("__")}))
    arrays = {name: (array.shape, _dense(array, most_cells)) for name, array in found.items()}
    return arrays | {name: (shape, None) for name, shape in shapes.items() if name not in small}


def _dense(array: Any, most_cells: int) -> Any:
    """A sparse matrix in a struct shows its size only once it is loaded."""
    if prod(array.shape) > most_cells:
        return None
    if not hasattr(array, "toarray"):
        return array
    array = array.tocsc()
    array.check_format()  # Unchecked, a row beyond the last would land in another cell.
    return array.toarray()


def _arrays(variables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Those in a struct are named as in MATLAB: "data.X"."""
    for name, value in variables.items():
        array = value if hasattr(value, "toarray") else np.asarray(value)
        if array.dtype.names and array.size == 1:
            yield from _arrays({f"{name}.{key}": array[key].item() for key in array.dtype.names})
        elif array.dtype.kind in "biufc" and prod(array.shape) > 1:
            yield name, array


if __name__ == "__main__":
    reader, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(globals()[reader](*arguments), sys.stdout.buffer)
