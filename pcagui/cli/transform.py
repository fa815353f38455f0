"""`pcagui transform`."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pcagui.cli.arguments import tables_wanted
from pcagui.cli.outputs import check_outputs, print_notes, write_rows
from pcagui.cli.progress import terminal_progress
from pcagui.cli.setting_options import given_settings
from pcagui.cli.when_to_stream import RESHAPING, streams
from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin, one_or_several
from pcagui.data.read_options import ReadOptions
from pcagui.files.projects.project import open_project
from pcagui.files.reading.large.batches import Stream
from pcagui.files.reading.opening import read_unassigned
from pcagui.results.diagnostics import check_confidence
from pcagui.study.recipe import Missing
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError, flag_of


def run_transform_command(options: Namespace) -> None:
    wanted = tables_wanted(options)
    if not wanted:
        raise InputError(message("Name a file to write, such as --scores F or --diagnostics F."))
    files = one_or_several(options.files)
    check_outputs(
        [path for _, path in wanted],
        [options.saved, *Origin(files).files, *map(Path, options.join or ())],
    )
    with terminal_progress() as progress:
        saved = open_project(options.saved, progress)
        if options.confidence is not None:
            check_confidence(options.confidence)
            view = replace(saved.view, confidence=options.confidence)
            saved = replace(saved, plan=replace(saved.plan, view=view))
        origin = Origin(files, _reading(options, saved))
        obstacles = [
            flag_of(name) for name in (*RESHAPING, "join") if getattr(origin.options, name)
        ]
        batches: Iterable[Dataset]
        if streamed := streams(options.stream, origin, obstacles):
            batches = Stream(origin, progress).batches(message("Projecting"))
        else:
            batches = [read_unassigned(origin, progress)]
        numbered = streamed and saved.plan.recipe.missing is Missing.DROP
        notes = write_rows(saved, batches, wanted, european=options.european, numbered=numbered)
    print_notes(chain(*notes))


def _reading(options: Namespace, saved: Study) -> ReadOptions:
    """The options given, over those of the project that still apply."""
    given = ReadOptions(**given_settings(ReadOptions, options))
    before = saved.plan.origin.options if saved.plan.origin else ReadOptions()
    return before.for_new_rows(saved.dataset).amended(given.chosen)
