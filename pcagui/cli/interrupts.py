"""Ctrl+C ends a command quietly, whenever it comes."""

import os
import signal
from types import FrameType
from typing import NoReturn

INTERRUPTED = 130


def handle_interrupts() -> None:
    # A job in the background inherits the order to ignore Ctrl+C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _on_interrupt)


def _on_interrupt(number: int, frame: FrameType | None) -> NoReturn:
    if _is_importing(frame):
        # A library that is loading may print the exception, lose it, or turn it into another.
        os._exit(INTERRUPTED)
    raise KeyboardInterrupt  # On its way up, it removes the drafts of unfinished files.


def _is_importing(frame: FrameType | None) -> bool:
    while frame:
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            return True
        frame = frame.f_back
    return False
