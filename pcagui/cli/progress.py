"""A line of progress on a terminal, and nothing in a pipe or a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pcagui.core.basics import Progress, silent
from pcagui.text.message import Message

QUIET_SECONDS = 1
REPORT_SECONDS = 0.2
WIDTH = 60


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    due, shown = time.monotonic() + QUIET_SECONDS, False

    def show(text: str) -> None:
        print(f"\r{text[:WIDTH]:{WIDTH}}\r", end="", file=sys.stderr, flush=True)

    def progress(stage: Message, fraction: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + REPORT_SECONDS, True
            show(f"{fraction:4.0%} {stage}")

    try:
        yield progress
    finally:
        if shown:
            show("")
