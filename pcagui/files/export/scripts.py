"""The Python script, and the command, that give a study's scores again."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pcagui.core.solvers.spectrum import Keep
from pcagui.core.transforms import Log, Normalise
from pcagui.data.origin import Origin
from pcagui.data.read_options import DELIMITER_NAMES, ReadOptions
from pcagui.data.search import as_ranges
from pcagui.study.recipe import Missing, Recipe
from pcagui.study.study import Study
from pcagui.text.notes import InputError

NO_FILE = (
    "This table did not come from a file, so a script would have nothing to read. "
    "Export the Data as CSV, and open that."
)
LOGS = {Log.LOG10: "np.log10({})", Log.ONE_PLUS: "np.log1p({}) / np.log(10)"}
UNDONE = {Log.NONE: "X", Log.LOG10: "10**X", Log.ONE_PLUS: "np.expm1(X * np.log(10))"}


def fit_command(study: Study) -> str:
    origin, recipe, cut = _origin(study), study.plan.recipe, study.plan.cut
    keep = _keep(study)
    options: dict[str, Any] = (
        _reading(origin.options)
        | _changed(recipe)
        | {
            "components" if isinstance(keep, int) else "variance": keep,
            "flip": [index + 1 for index in _flips(study)],
            "whiten": cut.whiten or [],
            "project": origin.new_rows or [],
            "scores": "scores.csv",
        }
    )
    if study.dataset.sample and origin.options.seed != recipe.seed:
        # Only a project of format 1 has two seeds. Every solver ends at the same components.
        if study.fit.filling and study.fit.filling.rank:
            raise InputError("No command gives these scores: the sample has a seed of its own.")
        options["seed"] = origin.options.seed
    if excluded := options.pop("excluded", None):
        options["exclude_rows"] = as_ranges(study.dataset, excluded)
    words = ["pcagui", "fit", str(origin.source)]
    for name, values in options.items():
        option = f"--{'no-' * (values is False)}{name.replace('_', '-')}"
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, bool):
                words.append(option)
            else:
                text = str(value)
                words += [f"{option}={text}"] if text.startswith("-") else [option, text]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def python_script(study: Study) -> str:
    origin, recipe = _origin(study), study.plan.recipe
    lines = [f"table = {_read_call(origin.source, origin.options)}", "X = table.values"]
    if origin.new_rows:
        lines += [
            f"new = {_read_call(origin.new_rows, ReadOptions(), 'like=table')}",
            "X = np.vstack([X, new.values])",
        ]
    some = bool(origin.new_rows or recipe.excluded)
    if some:
        lines.append("fitted = np.arange(len(X)) < len(table.values)")
    if recipe.excluded:
        lines.append(f"fitted[{recipe.excluded.indices.tolist()}] = False  # excluded, from 0")
    lines += _preparation(study, some)
    settings = {name: str(value) for name, value in _changed(recipe).items()}
    given: dict[str, object] = {
        name: settings[name] for name in ("scale", "solver") if name in settings
    }
    given |= {"whiten": True} if study.plan.cut.whiten else {}
    given |= {"random_state": recipe.seed} if recipe.seed else {}
    lines += [
        f"pca = pcagui.PCA({', '.join([repr(_keep(study)), *_keywords(given)])})",
        f"scores = pca.fit({'X[fitted]' if some else 'X'}).transform(X)",
    ]
    if flips := _flips(study):
        lines.append(f"scores[:, {flips}] *= -1  # flipped")
    uses_numpy = any("np." in line for line in lines[1:])
    imports = ["import numpy as np", "import pcagui"] if uses_numpy else ["import pcagui"]
    return "\n".join([*imports, "", *lines, ""])


def _preparation(study: Study, some_fitted: bool) -> Iterator[str]:
    recipe, fit = study.plan.recipe, study.fit
    if fit.left_out:
        yield f"left_out = {fit.left_out.indices.tolist()}  # excluded, and cannot be prepared"
        yield "X, fitted = np.delete(X, left_out, axis=0), np.delete(fitted, left_out)"
    if len(fit.rows) + len(fit.left_out) < len(fit.dataset):
        yield "whole = ~np.isnan(X).any(axis=1)"
        yield "X, fitted = X[whole], fitted[whole]" if some_fitted else "X = X[whole]"
    by_sum = recipe.normalise is Normalise.SUM
    logged = recipe.log is not Log.NONE and bool(fit.filling or not by_sum)
    if logged:
        yield f"X = {LOGS[recipe.log].format('X')}"
    if fit.filling and recipe.missing is Missing.ITERATIVE:
        rows = "fitted=fitted, " if some_fitted else ""
        yield f"X = pcagui.impute(X, {rows}random_state={recipe.seed})"
    elif fit.filling:
        known = "X[fitted]" if some_fitted else "X"
        yield f"X = np.where(np.isnan(X), np.nanmean({known}, axis=0), X)"
    if by_sum:
        if logged:
            yield f"X = {UNDONE[recipe.log]}  # back from the scale on which gaps are filled"
        counts = "1e6 * X" if recipe.log is Log.ONE_PLUS else "X"
        yield f"X = {counts} / X.sum(axis=1, keepdims=True)"
        if recipe.log is not Log.NONE:
            yield f"X = {LOGS[recipe.log].format('X')}"
    if recipe.normalise is Normalise.SNV:
        yield "X = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)"


def _origin(study: Study) -> Origin:
    origin = study.plan.origin
    if origin is None or origin.path is None:
        raise InputError(NO_FILE)
    return origin


def _keep(study: Study) -> Keep:
    keep = study.plan.cut.keep
    return keep if isinstance(keep, float) else study.analysis.count


def _flips(study: Study) -> list[int]:
    return sorted(index for index in study.plan.cut.flips if index < study.analysis.count)


def _changed(recipe: Recipe) -> dict[str, Any]:
    return {name: value for name, value in vars(recipe).items() if value != getattr(Recipe, name)}


def _reading(options: ReadOptions) -> dict[str, Any]:
    given = options.chosen
    if options.delimiter in DELIMITER_NAMES:
        given["delimiter"] = DELIMITER_NAMES[given["delimiter"]]
    return {name: list(v) if isinstance(v, tuple) else v for name, v in given.items()}


def _keywords(values: dict[str, Any]) -> list[str]:
    return [f"{name}={value!r}" for name, value in values.items()]


def _read_call(path: Path | str, options: ReadOptions, *more: str) -> str:
    arguments = [repr(str(path)), *_keywords(_reading(options)), *more]
    return f"pcagui.read_table({', '.join(arguments)})"
