"""A project: the data, every choice and the fitted model. `docs/projects.md` has the format."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from pcagui.core.basics import InputError, Progress, silent
from pcagui.core.missing import Filling
from pcagui.core.model import Model
from pcagui.files.projects.archive import damaged, read_archive, write_archive
from pcagui.files.projects.checks import (
    check_choices,
    check_dataset,
    check_fitted_rows,
    check_model,
)
from pcagui.study.analysis import Fit
from pcagui.study.dataset import Dataset
from pcagui.study.origin import Origin, ReadOptions
from pcagui.study.preparing import prepare
from pcagui.study.recipe import Cut, Recipe
from pcagui.study.study import Plan, Study
from pcagui.study.view import View

KIND = "pcagui project"


@dataclass(frozen=True)
class Source:
    """An Origin, with a file and pasted text told apart."""

    file: Path | None
    pasted: str | None
    options: ReadOptions
    new_rows: Path | None

    @classmethod
    def of(cls, origin: Origin | None) -> Self | None:
        if origin is None:
            return None
        join = tuple(str(Path(each).absolute()) for each in origin.options.join)
        return cls(
            origin.path and origin.path.absolute(),
            None if origin.path else str(origin.source),
            replace(origin.options, join=join),
            origin.new_rows and origin.new_rows.absolute(),
        )

    @property
    def origin(self) -> Origin:
        return Origin(self.file or self.pasted or "", self.options, self.new_rows)


@dataclass(frozen=True)
class _Project:
    source: Source | None
    dataset: Dataset
    recipe: Recipe
    cut: Cut
    view: View
    model: Model
    filling: Filling | None


def save_project(study: Study, path: Path, progress: Progress = silent) -> None:
    plan, fit = study.plan, study.fit
    source, model = Source.of(plan.origin), replace(fit.model, paths=())
    content = _Project(source, plan.dataset, plan.recipe, plan.cut, plan.view, model, fit.filling)
    write_archive(path, KIND, content, progress)


def open_project(path: Path, progress: Progress = silent) -> Study:
    """No solver runs: the model is the one that was saved."""
    saved = read_archive(path, KIND, _Project, progress)
    dataset, recipe = saved.dataset, saved.recipe
    try:
        check_dataset(dataset)
        check_choices(len(dataset), recipe, saved.cut, saved.view)
        with np.errstate(all="ignore"):  # What overflows fails its check.
            check_model(saved.model, saved.filling, len(dataset.analysed))
            prepared = prepare(dataset, recipe, progress, saved.filling)
            check_fitted_rows(saved.model, prepared)
    except InputError as error:
        raise damaged(path, str(error)) from error
    origin = saved.source.origin if saved.source else None
    plan = Plan(dataset, origin, recipe, saved.cut, saved.view)
    return Study.of(plan, Fit.of(dataset, recipe, prepared, saved.model))
