"""Open a file, tell its format by its content, and read it."""

from pcagui.core.basics import InputError, Progress, silent
from pcagui.files.reading.columns import build_dataset
from pcagui.files.reading.delimited import read_delimited
from pcagui.files.reading.text import Text
from pcagui.study.dataset import Dataset
from pcagui.study.origin import Origin


def read_dataset(origin: Origin, progress: Progress = silent) -> Dataset:
    path, options = origin.source, origin.options
    if isinstance(path, str):
        return build_dataset(
            "Pasted cells", read_delimited(Text.of(path), options, progress), options
        )
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    try:
        text = Text(lambda: path.open("rb"), path.stat().st_size, options.encoding)
        cells = read_delimited(text, options, progress)
    except FileNotFoundError:
        raise InputError(f"The file {path} does not exist.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    return build_dataset(path.name, cells, options)
