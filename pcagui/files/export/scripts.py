"""The Python script, and the command, that give a study's scores again."""

from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from pcagui.core.kernel import KernelModel
from pcagui.core.solvers.spectrum import Keep
from pcagui.data.origin import Origin
from pcagui.data.read_options import DELIMITER_NAMES, ReadOptions
from pcagui.data.search import as_ranges
from pcagui.data.settings import changed_options, changed_settings, words_of
from pcagui.files.export.figure_command import figure_options
from pcagui.files.export.script_of_factors import script_of_factors
from pcagui.files.export.script_of_groups import script_of_groups
from pcagui.files.export.script_of_kernel import script_of_kernel
from pcagui.results.tables import used_results
from pcagui.steps.batch import Batch
from pcagui.steps.drop import Drop
from pcagui.steps.wanted_rows import by_column
from pcagui.study.fit import Fit
from pcagui.study.recipe import Method
from pcagui.study.study import Study
from pcagui.text.message import message
from pcagui.text.notes import InputError, option_words
from pcagui.text.shell import command_line

NO_FILE = message(
    "This table did not come from a file, so a script would have nothing to read. "
    "Export the Data as CSV, and open that."
)


def fit_command(study: Study) -> str:
    origin, plan = _origin(study), study.plan
    keep = _keep(study)
    options = _reading(origin.options) | changed_options(plan.recipe)
    if plan.recipe.method is not Method.KERNEL:
        options.pop("gamma", None)
    options["step"] = plan.recipe.running_steps
    options["where"] = [f"{column}={value}" for column, value in plan.recipe.where]
    options["components" if isinstance(keep, int) else "variance"] = keep
    options["flip"] = [index + 1 for index in _flips(study)]
    rotated = range(study.analysis.count if plan.cut.rotation else 0)
    options["flip_rotated"] = [index + 1 for index in rotated if index in plan.cut.rotated_flips]
    options |= changed_options(plan.cut)
    if origin.new_rows:
        options["project"] = origin.new_rows
    options["scores"] = "scores.csv"
    options["table"] = [f"{name}={name}.csv" for name in used_results(study)]
    if study.dataset.sample and origin.options.seed != plan.recipe.seed:
        # Only a project of format 1 has two seeds. Every solver ends at the same components.
        if any(each.step.is_random for each in study.fit.applied):
            problem = message("No command gives these scores: the sample has a seed of its own.")
            raise InputError(problem)
        options["seed"] = origin.options.seed
    if plan.recipe.excluded:
        options["exclude_rows"] = as_ranges(study.dataset, plan.recipe.excluded)
    options |= figure_options(study)
    words = ["pcagui", "fit", *map(str, origin.paths)]
    for name, values in options.items():
        for value in values if isinstance(values, list | tuple) else [values]:
            words += option_words(name, value)
    return command_line(words)


def python_script(study: Study) -> str:
    origin, recipe = _origin(study), study.plan.recipe
    lines = [f"table = {_read_call(origin.paths, origin.options)}", "X = table.values"]
    if origin.new_rows:
        lines += [
            f"new = {_read_call((origin.new_rows,), ReadOptions(), 'like=table')}",
            "X = np.vstack([X, new.values])",
        ]
    if not study.fit.are_all_fitted:
        lines.append("fitted = np.arange(len(X)) < len(table.values)")
    if recipe.excluded:
        lines.append(f"fitted[{recipe.excluded.indices.tolist()}] = False  # excluded, from 0")
    lines += _preparation(study.fit)
    lines += _fitting(study)
    if flips := _flips(study):
        lines.append(f"scores[:, {flips}] *= -1  # flipped")
    lines += [*script_of_factors(study), *script_of_groups(study)]
    uses_numpy = any("np." in line for line in lines[1:])
    imports = ["import numpy as np", "import pcagui"] if uses_numpy else ["import pcagui"]
    return "\n".join([*imports, "", *lines, ""])


def _fitting(study: Study) -> Iterator[str]:
    fit, rows = study.fit, study.fit.fitted_code
    if isinstance(fit.model, KernelModel):
        yield from script_of_kernel(study, fit.model)
        return
    if fit.set_aside:
        if fit.are_all_fitted:
            yield "fitted = np.ones(len(X), bool)"
        yield f"fitted[{fit.positions(fit.set_aside).tolist()}] = False  # set aside by robust PCA"
        rows = "X[fitted]"
    yield f"pca = pcagui.PCA({', '.join(_pca_arguments(study))})"
    yield f"scores = pca.fit({rows}).transform(X)"


def _preparation(fit: Fit) -> Iterator[str]:
    batches = [each.step.column for each in fit.applied if isinstance(each.step, Batch)]
    is_narrowed = len(fit.rows) < len(fit.dataset)
    if is_narrowed:
        yield from _choice_of_rows(fit)
    if batches:
        yield "labels = {}"
    for column in dict.fromkeys(batches):
        yield f"labels[{column!r}] = {_labels(fit, column)}{'[used]' if is_narrowed else ''}"
    for each in fit.applied:
        yield from each.step.script(fit, each, fit.recipe.seed)


def _choice_of_rows(fit: Fit) -> Iterator[str]:
    if any(isinstance(each.step, Drop) for each in fit.applied):
        yield "used = ~np.isnan(X).any(axis=1)"
    else:
        yield "used = np.ones(len(X), bool)"
    own_rows = "used[: len(table.values)]" if fit.dataset.new_rows else "used"
    for column, values in by_column(fit.recipe.where).items():
        yield f"{own_rows} &= np.isin({_labels(fit, column, own_only=True)}, {values!r})"
    if fit.left_out:
        yield f"used[{fit.left_out.indices.tolist()}] = False  # excluded, and cannot be prepared"
    yield "X = X[used]" if fit.are_all_fitted else "X, fitted = X[used], fitted[used]"


def _labels(fit: Fit, name: str, *, own_only: bool = False) -> str:
    """Code for a column's texts. They are spelt out if the reader does not give them."""
    dataset, index = fit.dataset, fit.dataset.index(name)
    if index not in dataset.carried:
        return f"np.array({dataset.texts(index)[: dataset.own_rows if own_only else None]!r})"
    new = f" + new.labels[{name!r}]" if dataset.new_rows and not own_only else ""
    return f"np.array(table.labels[{name!r}]{new})"


def _pca_arguments(study: Study) -> list[str]:
    keywords = {}
    for group in study.plan.recipe, study.plan.cut:
        for name, value in changed_settings(group).items():
            if keyword := words_of(type(group), name).keyword:
                keywords[keyword] = value.value if isinstance(value, Enum) else value
    return [repr(_keep(study)), *_keywords(keywords)]


def _origin(study: Study) -> Origin:
    origin = study.plan.origin
    if origin is None or not origin.paths:
        raise InputError(NO_FILE)
    return origin


def _keep(study: Study) -> Keep:
    keep = study.plan.cut.keep
    return keep if isinstance(keep, float) else study.analysis.count


def _flips(study: Study) -> list[int]:
    return sorted(index for index in study.plan.cut.flips if index < study.analysis.count)


def _reading(options: ReadOptions) -> dict[str, Any]:
    given = options.chosen
    if options.delimiter in DELIMITER_NAMES:
        given["delimiter"] = DELIMITER_NAMES[given["delimiter"]]
    return {name: list(v) if isinstance(v, tuple) else v for name, v in given.items()}


def _keywords(values: dict[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in values.items()]


def _read_call(paths: tuple[Path, ...], options: ReadOptions, *more: str) -> str:
    files = list(map(str, paths))
    arguments = [repr(files[0] if len(files) == 1 else files), *_keywords(_reading(options)), *more]
    return f"pcagui.read_table({', '.join(arguments)})"
