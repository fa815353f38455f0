"""`pcagui transform`."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import chain

from pcagui.cli.outputs import check_outputs, print_notes, tables_wanted, write_rows
from pcagui.cli.progress import terminal_progress
from pcagui.cli.when_to_stream import streams
from pcagui.data.dataset import Dataset
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.files.projects.project import open_project
from pcagui.files.reading.large.batches import Stream
from pcagui.files.reading.opening import read_unassigned
from pcagui.results.diagnostics import check_confidence
from pcagui.study.recipe import Missing
from pcagui.study.study import Study
from pcagui.text.notes import InputError


def run_transform_command(options: Namespace) -> None:
    wanted = tables_wanted(options)
    if not wanted:
        raise InputError("Name a file to write, such as --scores F or --diagnostics F.")
    check_outputs(wanted.values(), [options.saved, options.file])
    with terminal_progress() as progress:
        saved = open_project(options.saved, progress)
        if options.confidence is not None:
            check_confidence(options.confidence)
            view = replace(saved.view, confidence=options.confidence)
            saved = replace(saved, plan=replace(saved.plan, view=view))
        origin = Origin(options.file, _reading(options, saved))
        obstacles = ["--transpose"] * origin.options.transpose
        batches: Iterable[Dataset]
        if streamed := streams(options.stream, origin, obstacles):
            batches = Stream(origin, progress).batches("Projecting")
        else:
            batches = [read_unassigned(origin, progress)]
        numbered = streamed and saved.plan.recipe.missing is Missing.DROP
        notes = write_rows(saved, batches, wanted, european=options.european, numbered=numbered)
    print_notes(chain(*notes))


def _reading(options: Namespace, saved: Study) -> ReadOptions:
    """The options given, over those of the project that still apply."""
    names = {field.name for field in fields(ReadOptions)} & vars(options).keys()
    given = ReadOptions.from_keywords({name: getattr(options, name) for name in names})
    before = saved.plan.origin.options if saved.plan.origin else ReadOptions()
    return before.for_new_rows(saved.dataset).amended(given.chosen)
