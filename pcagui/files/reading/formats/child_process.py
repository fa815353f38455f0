"""Run a reader in a process of its own, where a damaged file cannot crash the program."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import ParamSpec, TypeVar, cast

from pcagui.core.basics import Progress
from pcagui.files.reading.formats import child_readers
from pcagui.files.reading.rows.body import READING
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
SECONDS_BETWEEN_REPORTS = 0.1
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""If we have no console, Windows would open one for the child."""


def read_in_child(
    damaged: Message,
    progress: Progress,
    reader: Callable[Arguments, Result],
    /,
    *arguments: Arguments.args,
    **_: Arguments.kwargs,
) -> Result:
    """`reader` is one of `child_readers`. If it fails, the error says `damaged`."""
    command = [sys.executable, "-P", child_readers.__file__]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=NO_CONSOLE
        ) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        talk = thread.submit(child.communicate, pickle.dumps((reader.__name__, arguments)))
        try:
            while wait([talk], SECONDS_BETWEEN_REPORTS).not_done:
                progress(READING, 0)
        finally:
            child.kill()
    answer, complaint = talk.result()
    if b"ModuleNotFoundError" in complaint:
        problem = message("The reader of this format is not installed. Install pcagui again.")
        raise InputError(problem)
    if child.returncode:
        raise InputError(damaged)
    return cast(Result, pickle.loads(answer))
