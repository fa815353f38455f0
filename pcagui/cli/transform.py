"""`pcagui transform`."""

from argparse import Namespace
from dataclasses import fields, replace

from pcagui.cli.outputs import check_outputs, print_notes, tables_wanted
from pcagui.core.basics import InputError, silent
from pcagui.files.csv_export import write_csv
from pcagui.files.projects.project import open_project
from pcagui.files.reading.opening import read_unassigned
from pcagui.study.diagnostics import check_confidence
from pcagui.study.notes import Note
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.projecting import project
from pcagui.study.study import Study
from pcagui.study.tables import TABLES


def run_transform_command(options: Namespace) -> None:
    wanted = tables_wanted(options)
    if not wanted:
        raise InputError("Name a file to write, such as --scores F or --diagnostics F.")
    check_outputs(wanted.values(), [options.saved, options.file])
    saved = open_project(options.saved)
    plan = saved.plan
    if options.confidence is not None:
        check_confidence(options.confidence)
        plan = replace(plan, view=replace(plan.view, confidence=options.confidence))
    origin = Origin(options.file, _reading(options, plan.origin))
    study = Study(plan, project(saved.fit, read_unassigned(origin), silent), source=saved.fit)
    tables = {path: TABLES[title].make(study, silent) for title, path in wanted.items()}
    notes = [*study.fit.notes, *(Note(table.remark) for table in tables.values() if table.remark)]
    for path, table in tables.items():
        notes += write_csv(table, path, european=options.european)
    print_notes(notes)


def _reading(options: Namespace, saved: Origin | None) -> ReadOptions:
    """The options given, over those of the project that still apply."""
    names = {field.name for field in fields(ReadOptions)} & vars(options).keys()
    given = ReadOptions.from_keywords({name: getattr(options, name) for name in names})
    return (saved.options.for_new_rows() if saved else ReadOptions()).amended(given.chosen)
