"""Whether a command reads its file in batches."""

from argparse import Namespace

from pcagui.core.fitting import Solver
from pcagui.data.origin import Origin
from pcagui.files.reading.large.batches import is_large
from pcagui.results.tables import TABLES
from pcagui.study.recipe import Missing
from pcagui.text.notes import InputError
from pcagui.text.old_wording import listed

NEED_EVERY_ROW = (
    *("transpose", "sample", "join", "exclude", "exclude_rows", "project"),
    *("evaluate", "save", "report", "figure"),
)


def obstacles_to_fit(options: Namespace) -> list[str]:
    """The options given that cannot stream."""
    found = [f"--{name.replace('_', '-')}" for name in NEED_EVERY_ROW if getattr(options, name)]
    if options.missing == Missing.ITERATIVE:
        found.append("--missing iterative")
    if options.solver not in (Solver.AUTO, Solver.EIGH):
        found.append(f"--solver {options.solver}")
    tables = (name for name in TABLES if getattr(options, name, None))
    return found + [f"--{name}" for name in tables if not TABLES[name].streams]


def streams(asked: bool | None, origin: Origin, obstacles: list[str]) -> bool:
    if asked and obstacles:
        raise InputError(cannot_stream(obstacles))
    if asked and origin.path and origin.path.is_fifo():
        raise InputError("A pipe cannot be streamed, since it is read more than once.")
    return not obstacles and is_large(origin) if asked is None else asked


def cannot_stream(obstacles: list[str]) -> str:
    return f"{listed(obstacles)} cannot stream, for want of all the rows at once."
