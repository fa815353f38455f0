"""`pcagui fit`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from pcagui.core.basics import InputError, silent
from pcagui.core.fitting import Solver
from pcagui.core.model import check_keep
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.atomic import check_target
from pcagui.files.csv_export import write_csv
from pcagui.files.reading.opening import read_dataset
from pcagui.study.analysis import Analysis, run_fit
from pcagui.study.diagnostics import check_confidence
from pcagui.study.evaluation import Evaluation, evaluate
from pcagui.study.finding import rows_called
from pcagui.study.notes import Note
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.recipe import Cut, Missing, Recipe
from pcagui.study.study import Plan, Study
from pcagui.study.tables import EVALUATION, TABLES
from pcagui.study.view import View
from pcagui.study.wording import component_name, counted

PRINTED_COMPONENTS = 20


def run_fit_command(options: Namespace) -> None:
    origin = _origin(options)
    outputs = _outputs(options, origin)
    study = _study(options, origin)
    analysis = study.analysis
    notes = list(analysis.notes)
    if unkept := sorted(index for index in analysis.cut.flips if index >= analysis.count):
        notes.append(Note(f"{component_name(unkept[0])} is not kept, so its flip has no effect."))
    evaluation = None if options.evaluate is None else evaluate(study.fit, options.evaluate)
    # Every table is made before any is written, so that a refusal leaves no file behind.
    tables = [(path, TABLES[title].make(study, silent)) for path, title in outputs]
    remarks = [table.remark for _, table in tables] + [evaluation.remark if evaluation else ""]
    notes += map(Note, dict.fromkeys(filter(None, remarks)))
    for path, table in tables:
        notes += write_csv(table, path, european=options.european)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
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


def _outputs(options: Namespace, origin: Origin) -> list[tuple[Path, str]]:
    """Each file to write with its table's title, checked before the slow work starts."""
    outputs = [(path, title) for title in TABLES if (path := getattr(options, title, None))]
    seen = set()
    for path, _ in outputs:
        check_target(path, origin.files)
        if path.resolve() in seen:
            raise InputError(f"Two outputs would both be written to {path}.")
        seen.add(path.resolve())
    return outputs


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
        excluded=rows_called(dataset, options.exclude),
    )
    fit = run_fit(dataset, recipe, (keep,))
    rows, columns = fit.model.n_samples, len(dataset.analysed)
    check_keep(keep, (rows, columns))
    most = min(rows - 1, columns)
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(f"There is no component {number} to flip: they run from 1 to {most}.")
    cut = Cut(keep, frozenset(number - 1 for number in options.flip), options.whiten)
    view = View(confidence=options.confidence, evaluated=options.evaluate)
    return Study.of(Plan(dataset, origin, recipe, cut, view), fit)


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
