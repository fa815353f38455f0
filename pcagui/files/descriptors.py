"""Tell a name such as /dev/stdout, which stands for a file that the caller has opened."""

import os
from pathlib import Path

FOLDERS = "/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"
MOST_LINKS = 40


def descriptor_of(path: Path) -> int | None:
    """The N of /dev/fd/N, under any name. `resolve` would go on past it, to the file itself."""
    folders = {os.path.realpath(folder) for folder in FOLDERS if Path(folder).is_dir()}
    for _ in range(MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) in folders:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None
