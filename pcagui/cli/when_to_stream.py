"""Whether a command reads its file in batches."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from pcagui.cli.arguments import TABLES_WITH_AN_OPTION, tables_wanted
from pcagui.core.fitting import Solver
from pcagui.data.origin import Origin
from pcagui.data.settings import changed_settings, words_of
from pcagui.files.reading.large.batches import is_worth_streaming
from pcagui.results.tables import TABLES
from pcagui.study.recipe import Method, Recipe
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, as_options, flag_of
from pcagui.text.wording import listed

NEED_EVERY_ROW = (
    *("sample", "where", "exclude", "exclude_rows", "project"),
    *("clusters", "regress", "evaluate", "report", "workbook", "figure"),
)


def obstacles_to_reading(origin: Origin) -> list[str]:
    names = ["transpose", "widen", "join"]
    if not (origin.has_several_files and origin.options.combine == "parts"):
        names.insert(2, "combine")
    return [flag_of(name) for name in names if getattr(origin.options, name)]


def obstacles_to_fit(options: Namespace, origin: Origin, recipe: Recipe) -> list[str]:
    """The options given that cannot stream."""
    found = obstacles_to_reading(origin)
    found += [flag_of(name) for name in NEED_EVERY_ROW if getattr(options, name)]
    if options.save and options.scheduler is None and not origin.has_several_files:
        found.append(flag_of("save"))
    for name, value in changed_settings(recipe).items():
        apart: list[Any] = [(step,) for step in value] if name == "steps" else [value]
        for each in apart:
            if not _can_stream(replace(Recipe(), **{name: each})):
                found += as_options(words_of(Recipe, name).option or name, each)
    for name, _ in tables_wanted(options):
        if not TABLES[name].streams:
            found.append(flag_of(name) if name in TABLES_WITH_AN_OPTION else f"--table {name}")
    return found


def _can_stream(recipe: Recipe) -> bool:
    is_exact = recipe.solver in (Solver.AUTO, Solver.EIGH) and recipe.method is Method.PCA
    return is_exact and all(step.streams for step in recipe.pipeline.steps)


def streams(options: Namespace, origin: Origin, obstacles: list[str]) -> bool:
    asked: bool | None = options.stream
    if options.scheduler is not None:
        if asked is False:
            raise InputError(
                message("A cluster always streams. Leave out --scheduler or --no-stream.")
            )
        asked = True
    if asked is None:
        return not obstacles and is_worth_streaming(origin)
    if asked and obstacles:
        raise InputError(cannot_stream(obstacles))
    return asked


def cannot_stream(obstacles: list[str]) -> Message:
    return message(
        "{options} cannot stream, for want of all the rows at once.", options=listed(obstacles)
    )
