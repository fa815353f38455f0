"""`pcagui transform`."""

from argparse import Namespace
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pcagui.cli.arguments import tables_wanted
from pcagui.cli.outputs import check_outputs, print_notes, write_rows
from pcagui.cli.progress import terminal_progress
from pcagui.cli.setting_options import given_settings
from pcagui.cli.streams import stream_of, workers_of, write_streamed
from pcagui.cli.when_to_stream import obstacles_to_reading, streams
from pcagui.data.origin import Origin, one_or_several
from pcagui.data.read_options import ReadOptions
from pcagui.files.projects.project import open_project
from pcagui.files.reading.large.parts import Parts
from pcagui.files.reading.opening import read_unassigned
from pcagui.results.diagnostics import check_confidence
from pcagui.study.recipe import Missing
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError


def run_transform_command(options: Namespace) -> None:
    wanted = tables_wanted(options)
    if not wanted:
        raise InputError(message("Name a file to write, such as --scores F or --diagnostics F."))
    files = one_or_several(options.files)
    check_outputs(
        [path for _, path in wanted],
        [options.saved, *Origin(files).files, *map(Path, options.join or ())],
        [] if options.scheduler is None else [path for _, path in wanted],
    )
    with terminal_progress() as progress, workers_of(options) as workers:
        saved = open_project(options.saved, progress)
        if options.confidence is not None:
            check_confidence(options.confidence)
            view = replace(saved.view, confidence=options.confidence)
            saved = replace(saved, plan=replace(saved.plan, view=view))
        origin = Origin(files, _reading(options, saved))
        european = options.european
        if streams(options, origin, obstacles_to_reading(origin)):
            stream = stream_of(origin, workers, progress)
            numbered = saved.plan.recipe.missing is Missing.DROP
            notes = write_streamed(saved, stream, wanted, european=european, numbered=numbered)
            about_parts = stream.notes if isinstance(stream, Parts) else []
        else:
            whole = [read_unassigned(origin, progress)]
            notes = write_rows(saved, whole, wanted, european=european, numbered=False)
            about_parts = []
    print_notes(chain(about_parts, *notes))


def _reading(options: Namespace, saved: Study) -> ReadOptions:
    """The options given, over those of the project that still apply."""
    given = ReadOptions(**given_settings(ReadOptions, options))
    before = saved.plan.origin.options if saved.plan.origin else ReadOptions()
    return before.for_new_rows(saved.dataset).amended(given.chosen)
