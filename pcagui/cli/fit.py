"""`pcagui fit`."""

import json
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path

from pcagui.charts.catalogue import FIGURES
from pcagui.charts.marks import Chart
from pcagui.cli.outputs import check_outputs, print_notes, tables_wanted, write_rows
from pcagui.cli.progress import terminal_progress
from pcagui.cli.streaming import cannot_stream, obstacles_to_fit, streams
from pcagui.cli.summary import as_json, as_text, evaluation_json
from pcagui.core.basics import InputError, Progress
from pcagui.core.fitting import Solver
from pcagui.core.memory import TooLargeError
from pcagui.core.model import check_keep
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.csv_export import write_csv
from pcagui.files.figures.page import Page, format_of
from pcagui.files.reading.batches import read_batches
from pcagui.files.reading.opening import read_dataset
from pcagui.study.analysis import Analysis, run_fit
from pcagui.study.dataset import Dataset
from pcagui.study.diagnostics import check_confidence
from pcagui.study.evaluation import evaluate
from pcagui.study.finding import rows_called, rows_numbered
from pcagui.study.notes import Note
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.recipe import Cut, Missing, Recipe
from pcagui.study.streaming import fit_batches
from pcagui.study.study import COMPONENTS_IN_VIEW, Plan, Study, natural_colour
from pcagui.study.tables import EVALUATION, TABLES
from pcagui.study.view import Ellipses, View
from pcagui.study.wording import component_name


def run_fit_command(options: Namespace) -> None:
    origin, wanted = _origin(options), tables_wanted(options)
    page = replace(Page(*options.figure_size), dpi=options.dpi)
    page.check()
    figures = {path: (name, format_of(path)) for name, path in options.figure}
    others = [*(path for _, path in options.figure), options.save, options.report]
    check_outputs([*wanted.values(), *filter(None, others)], origin.files)
    with terminal_progress() as progress:
        study, dropped = _study(options, origin, progress)
        by_batch = {
            t: path for t, path in wanted.items() if dropped is not None and TABLES[t].by_row
        }
        analysis = study.analysis
        notes = [*analysis.notes, *_idle_flips(analysis)]
        label = options.evaluate
        evaluation = None if label is None else evaluate(study.fit, label, progress=progress)
        # Everything is made before anything is written, so that a refusal leaves no file behind.
        tables = {
            path: TABLES[t].make(study, progress) for t, path in wanted.items() if t not in by_batch
        }
        charts = {path: FIGURES[name](study, progress) for path, (name, _) in figures.items()}
        notes += [
            Note(each.remark) for each in (*tables.values(), evaluation) if each and each.remark
        ]
        if by_batch:
            batches = read_batches(origin, "Projecting", progress)
            notes += write_rows(
                study, batches, by_batch, european=options.european, numbered=bool(dropped)
            )[1]
        for path, table in tables.items():
            notes += write_csv(table, path, european=options.european, progress=progress)
        notes += _publish(options, study, charts, page)
    notes = list({str(note): note for note in notes}.values())
    print_notes(notes)
    if options.json:
        print(json.dumps(as_json(analysis, notes) | evaluation_json(evaluation)))
    else:
        print(as_text(analysis), *([evaluation.sentence] if evaluation else []), sep="\n")


def _origin(options: Namespace) -> Origin:
    given = {field.name: getattr(options, field.name) for field in fields(ReadOptions)}
    if options.evaluate is not None:
        given["label"] = [*given["label"], options.evaluate]
    elif getattr(options, EVALUATION):
        raise InputError("--evaluation-table needs --evaluate, to say which label to predict.")
    return Origin(options.file, ReadOptions.from_keywords(given), options.project)


def _publish(options: Namespace, study: Study, charts: dict[Path, Chart], page: Page) -> list[Note]:
    """Each writer is imported only if it is wanted: matplotlib takes longer than most fits."""
    notes = []
    if options.save:
        from pcagui.files.projects.project import save_project

        save_project(study, options.save)
    if options.report:
        from pcagui.files.report import save_report

        save_report(study, options.report)
    for path, chart in charts.items():
        from pcagui.files.figures.saving import save_figure

        notes += save_figure(chart, page, path)
    return notes


def _study(options: Namespace, origin: Origin, progress: Progress) -> tuple[Study, int | None]:
    """If the file was streamed, the study holds its first batch, and the rows dropped are given."""
    keep = options.variance if options.components is None else options.components
    check_keep(keep)
    check_confidence(options.confidence)
    recipe = Recipe(
        scale=Scale(options.scale),
        missing=Missing(options.missing),
        log=Log(options.log),
        normalise=Normalise(options.normalise),
        solver=Solver(options.solver),
        seed=options.seed,
    )
    obstacles, dropped = obstacles_to_fit(options), None
    if streams(options.stream, origin, obstacles):
        fit, dropped = fit_batches(
            lambda stage: read_batches(origin, stage, progress), recipe, progress
        )
    else:
        dataset = _read(origin, obstacles, progress)
        excluded = rows_called(dataset, options.exclude) | rows_numbered(
            dataset, options.exclude_rows
        )
        goals = (
            (keep, COMPONENTS_IN_VIEW)
            if options.figure or options.report or options.save
            else (keep,)
        )
        fit = run_fit(dataset, replace(recipe, excluded=excluded), goals, progress)
    rows, columns = fit.model.n_samples, len(fit.dataset.analysed)
    check_keep(keep, (rows, columns))
    most = min(rows - 1, columns)
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(f"There is no component {number} to flip: they run from 1 to {most}.")
    cut = Cut(keep, frozenset(number - 1 for number in options.flip), options.whiten)
    return Study.of(
        Plan(fit.dataset, origin, fit.recipe, cut, _view(options, fit.dataset)), fit
    ), dropped


def _read(origin: Origin, obstacles: list[str], progress: Progress) -> Dataset:
    try:
        return read_dataset(origin, progress)
    except TooLargeError as error:
        raise InputError(
            f"{error} {cannot_stream(obstacles)}" if obstacles else str(error)
        ) from None


def _view(options: Namespace, dataset: Dataset) -> View:
    colour = natural_colour(dataset)
    if options.colour is not None:
        colour = dataset.columns[dataset.index(options.colour)].name
    return View(
        colour=colour,
        ellipses=Ellipses(options.ellipses),
        row_names=options.names,
        confidence=options.confidence,
        evaluated=options.evaluate,
    )


def _idle_flips(analysis: Analysis) -> list[Note]:
    unkept = [index for index in sorted(analysis.cut.flips) if index >= analysis.count]
    return [Note(f"{component_name(i)} is not kept, so its flip has no effect.") for i in unkept]
