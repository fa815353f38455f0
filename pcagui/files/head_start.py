"""Read the first table in a process of its own, on another core, while Qt loads.

Importing the reader takes a third as long as all the rest of a launch, and a thread could not do it
meanwhile. A small file is read whole there, and a large one is glimpsed.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Self, cast

from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin, is_project

SMALL_BYTES, LARGE_BYTES = 2**22, 2**26


def is_large(origin: Origin) -> bool:
    """Whether it is worth a provisional picture, and its lines are its rows."""
    options = origin.options
    is_reshaped = options.transpose or options.widen or options.sample or options.join
    return not is_reshaped and _size(origin) >= LARGE_BYTES


def _size(origin: Origin) -> int:
    """Zero for anything but one ordinary file of a table."""
    with suppress(OSError, ValueError):
        if origin.path and origin.path.is_file() and not is_project(origin.path):
            return origin.path.stat().st_size
    return 0


class HeadStart:
    def __init__(self, origin: Origin) -> None:
        self.origin, self.is_whole = origin, not is_large(origin)
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._child.stdin is not None
        with suppress(OSError), self._child.stdin as question:
            pickle.dump((origin, self.is_whole), question)

    @classmethod
    def on(cls, origin: Origin) -> Self | None:
        return cls(origin) if 0 < _size(origin) <= SMALL_BYTES or is_large(origin) else None

    def dataset(self) -> Dataset | None:
        """None if it could not be read. The window then reads it, and so learns why."""
        assert self._child.stdout is not None
        with self._child:
            answer = self._child.stdout.read()
        return cast(Dataset | None, pickle.loads(answer)) if self._child.returncode == 0 else None


def _answer() -> None:
    from pcagui.files.reading.glimpse import glimpse
    from pcagui.files.reading.opening import read_dataset

    origin, is_whole = pickle.load(sys.stdin.buffer)
    pickle.dump(read_dataset(origin) if is_whole else glimpse(origin), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    _answer()
