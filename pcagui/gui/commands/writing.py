"""Write a file in a worker, and offer another name if some program holds it open."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar

from pcagui.core.basics import Progress
from pcagui.files.atomic import FileInUseError
from pcagui.gui.panels.status import Banner, Offer
from pcagui.gui.state.worker import Worker
from pcagui.text.message import message

Result = TypeVar("Result")


def start_writing(
    worker: Worker,
    banner: Banner,
    job: Callable[[Progress], Result],
    on_done: Callable[[Result], object],
    write_elsewhere: Callable[[Path], None],
) -> None:
    def attempt(progress: Progress) -> Result | FileInUseError:
        try:
            return job(progress)
        except FileInUseError as error:
            return error

    def finish(result: Result | FileInUseError) -> None:
        if isinstance(result, FileInUseError):
            _offer_another_name(banner, result, write_elsewhere)
        else:
            on_done(result)

    worker.start(attempt, finish)


def free_name(path: Path) -> Path:
    """The first of "scores (2).csv", "scores (3).csv", … that no file has."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in numbered if not each.exists())


def _offer_another_name(
    banner: Banner, error: FileInUseError, write: Callable[[Path], None]
) -> None:
    def accept() -> None:
        banner.hide()
        write(free_name(error.path))  # The name on the button may have been taken since.

    text = message("Save as {file}", file=free_name(error.path).name)
    banner.report(error.message, Offer("save_elsewhere", text, accept))
