"""`pcagui fit`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

from pcagui.core.basics import InputError
from pcagui.core.fitting import Solver
from pcagui.core.model import check_keep
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.atomic import check_target
from pcagui.files.csv_export import write_csv
from pcagui.files.reading.opening import read_dataset
from pcagui.study import results
from pcagui.study.analysis import Analysis, Loadings, run_fit
from pcagui.study.notes import Note
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.recipe import Cut, Missing, Recipe
from pcagui.study.wording import component_name, counted

TableMaker = Callable[[Analysis], results.ResultTable]
PRINTED_COMPONENTS = 20


def run_fit_command(options: Namespace) -> None:
    outputs = _outputs(options)
    analysis = _analyse(options)
    notes = list(analysis.notes)
    if unkept := sorted(index for index in analysis.cut.flips if index >= analysis.count):
        notes.append(Note(f"{component_name(unkept[0])} is not kept, so its flip has no effect."))
    for path, make_table in outputs:
        notes += write_csv(make_table(analysis), path, european=options.european)
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    print(_as_json(analysis, notes) if options.json else _as_text(analysis))


def _outputs(options: Namespace) -> list[tuple[Path, TableMaker]]:
    """The files to write, checked before the slow work starts."""
    kind = Loadings(options.loadings_kind)
    makers: dict[str, TableMaker] = {
        "scores": results.scores_table,
        "loadings": lambda analysis: results.loadings_table(analysis, kind),
        "reconstruction": results.reconstruction_table,
        "variance_table": results.variance_table,
    }
    outputs = [(path, make) for name, make in makers.items() if (path := getattr(options, name))]
    seen = set()
    for path, _ in outputs:
        check_target(path, [options.file, *map(Path, options.join)])
        if path.resolve() in seen:
            raise InputError(f"Two outputs would both be written to {path}.")
        seen.add(path.resolve())
    return outputs


def _analyse(options: Namespace) -> Analysis:
    given = {field.name: getattr(options, field.name) for field in fields(ReadOptions)}
    reading = ReadOptions.from_keywords(given)
    recipe = Recipe(
        scale=Scale(options.scale),
        missing=Missing(options.missing),
        log=Log(options.log),
        normalise=Normalise(options.normalise),
        solver=Solver(options.solver),
        seed=options.seed,
    )
    keep = options.variance if options.components is None else options.components
    check_keep(keep)
    fit = run_fit(read_dataset(Origin(options.file, reading)), recipe, (keep,))
    check_keep(keep, fit.values.shape)
    most = min(len(fit.values) - 1, fit.values.shape[1])
    for number in options.flip:
        if not 1 <= number <= most:
            raise InputError(f"There is no component {number} to flip: they run from 1 to {most}.")
    return Analysis(fit, Cut(keep, frozenset(n - 1 for n in options.flip), options.whiten))


def _as_json(analysis: Analysis, notes: Sequence[Note]) -> str:
    model = analysis.fit.model
    return json.dumps(
        {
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
    )


def _as_text(analysis: Analysis) -> str:
    model = analysis.fit.model
    rows, columns = analysis.fit.values.shape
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
