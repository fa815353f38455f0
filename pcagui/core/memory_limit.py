"""How much memory there is, so that a job can be refused before it asks for too much."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Remedy
from pcagui.text.wording import paragraph

SURELY_THERE = 2**28
CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


class TooLargeError(InputError):
    pass


@cache
def memory() -> int:
    """In bytes: the machine's, or less where a container sets a limit."""
    import psutil

    sizes = [int(psutil.virtual_memory().total)]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            sizes.append(int(Path(path).read_text()))
    return min(sizes)


def require_memory(size: int, job: Message, instead: Message, *remedies: Remedy) -> None:
    # Most jobs are spared the import of psutil.
    if size > SURELY_THERE and size > memory():
        problem = message(
            "{job} would need about {size:,.1f} GB, and the limit is this machine's memory, "
            "{limit:,.1f} GB.",
            job=job,
            size=size / 1e9,
            limit=memory() / 1e9,
        )
        raise TooLargeError(paragraph(problem, instead), *remedies)
