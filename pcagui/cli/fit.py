"""`pcagui fit`."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from pcagui.charts.catalogue import FIGURES
from pcagui.charts.marks import Chart
from pcagui.cli.outputs import check_outputs, print_notes, tables_wanted
from pcagui.core.basics import InputError, silent
from pcagui.core.fitting import Solver
from pcagui.core.model import check_keep
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.csv_export import write_csv
from pcagui.files.figures.page import Page, format_of
from pcagui.files.reading.opening import read_dataset
from pcagui.study.analysis import Analysis, run_fit
from pcagui.study.diagnostics import check_confidence
from pcagui.study.evaluation import Evaluation, evaluate
from pcagui.study.finding import rows_called, rows_numbered
from pcagui.study.notes import Note
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.recipe import Cut, Missing, Recipe
from pcagui.study.study import Plan, Study, natural_colour
from pcagui.study.tables import EVALUATION, TABLES
from pcagui.study.view import View
from pcagui.study.wording import component_name, counted

PRINTED_COMPONENTS = 20


def run_fit_command(options: Namespace) -> None:
    origin, wanted = _origin(options), tables_wanted(options)
    page = replace(Page(*options.figure_size), dpi=options.dpi)
    page.check()
    figures = {path: (name, format_of(path)) for name, path in options.figure}
    others = [*(path for _, path in options.figure), options.save, options.report]
    check_outputs([*wanted.values(), *filter(None, others)], origin.files)
    study = _study(options, origin)
    analysis = study.analysis
    notes = list(analysis.notes)
    if unkept := sorted(index for index in analysis.cut.flips if index >= analysis.count):
        notes.append(Note(f"{component_name(unkept[0])} is not kept, so its flip has no effect."))
    evaluation = None if options.evaluate is None else evaluate(study.fit, options.evaluate)
    # Everything is made before anything is written, so that a refusal leaves no file behind.
    tables = {path: TABLES[title].make(study, silent) for title, path in wanted.items()}
    charts = {path: FIGURES[name](study, silent) for path, (name, _) in figures.items()}
    remarks = [each.remark for each in (*tables.values(), evaluation) if each]
    notes += map(Note, dict.fromkeys(filter(None, remarks)))
    for path, table in tables.items():
        notes += write_csv(table, path, european=options.european)
    notes += _publish(options, study, charts, page)
    print_notes(notes)
    if options.json:
        print(json.dumps(_as_json(analysis, notes) | _evaluation_json(evaluation)))
    else:
        print(_as_text(analysis), *([evaluation.sentence] if evaluation else []), sep="\n")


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


def _study(options: Namespace, origin: Origin) -> Study:
    keep = options.variance if options.components is None else options.components
    check_keep(keep)
    check_confidence(options.confidence)
    dataset = read_dataset(origin)
    recipe = Recipe(
        scale=Scale(options.scale),
        missing=Missing(options.missing),
        log=Log(options.log),
        normalise=Normalise(options.normalise),
        solver=Solver(options.solver),
        seed=options.seed,
        excluded=rows_called(dataset, options.exclude)
        | rows_numbered(dataset, options.exclude_rows),
    )
    colour = natural_colour(dataset)
    if options.colour is not None:
        colour = dataset.columns[dataset.index(options.colour)].name
    view = View(colour=colour, confidence=options.confidence, evaluated=options.evaluate)
    cut = Cut(keep, frozenset(number - 1 for number in options.flip), options.whiten)
    plan = Plan(dataset, origin, recipe, cut, view)
    shown = options.figure or options.report or options.save
    fit = run_fit(dataset, recipe, plan.goals if shown else (keep,))
    rows, columns = fit.model.n_samples, len(dataset.analysed)
    check_keep(keep, (rows, columns))
    most = min(rows - 1, columns)
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(f"There is no component {number} to flip: they run from 1 to {most}.")
    return Study.of(plan, fit)


def _evaluation_json(evaluation: Evaluation | None) -> dict[str, object]:
    if evaluation is None:
        return {}
    return {
        "evaluation": {
            "n_test": evaluation.tested,
            "correct_without_pca": evaluation.correct_unreduced,
            "correct": evaluation.correct.tolist(),
        }
    }


def _as_json(analysis: Analysis, notes: Sequence[Note]) -> dict[str, object]:
    model = analysis.fit.model
    return {
        "n_samples": model.n_samples,
        "feature_names": analysis.dataset.feature_names,
        "n_components": analysis.count,
        "explained_variance": model.variances.tolist(),
        "explained_variance_ratio": model.ratios.tolist(),
        "components": analysis.kept.components.tolist(),
        "reconstruction_rmse": model.reconstruction_error(analysis.count),
        "solver": model.solver,
        "notes": [str(note) for note in notes],
    }


def _as_text(analysis: Analysis) -> str:
    model = analysis.fit.model
    rows, columns = model.n_samples, len(model.mean)
    lines = [
        f"{counted(rows, 'row')}, {counted(columns, 'column')}",
        f"{'':8}{'variance':>12}{'share':>9}{'cumulative':>12}",
    ]
    shown = min(len(model), max(10, analysis.count + 2), PRINTED_COMPONENTS)
    for index, cumulative in enumerate(model.ratios[:shown].cumsum()):
        lines.append(
            f"{component_name(index):8}{model.variances[index]:12.6g}{model.ratios[index]:9.2%}"
            f"{cumulative:12.2%}{'  kept' if index < analysis.count else ''}"
        )
    if shown < len(model):
        lines.append(f"and {len(model) - shown:,} more")
    return "\n".join([*lines, analysis.summary])
