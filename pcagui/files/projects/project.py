"""A project: the data, every choice and the fitted model. `docs/projects.md` has the format."""

from pathlib import Path

import msgspec
import numpy as np

from pcagui.core.basics import Progress, silent
from pcagui.core.missing import Filling
from pcagui.core.model import Model
from pcagui.data.dataset import Dataset
from pcagui.files.projects import schema_1
from pcagui.files.projects import schema_2 as schema
from pcagui.files.projects.archive import Format, damaged, read_archive, write_archive
from pcagui.files.projects.checks import (
    check_choices,
    check_dataset,
    check_fitted_rows,
    check_model,
)
from pcagui.files.projects.conversion import converted, origin_of, source_of
from pcagui.files.projects.migration import project_from_1
from pcagui.study.cut import Cut
from pcagui.study.fit import Fit
from pcagui.study.plan import Plan
from pcagui.study.preparing import prepare
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.notes import InputError

PROJECT = Format("pcagui project", schema.Project, {1: (schema_1.Project, project_from_1)})


def save_project(study: Study, path: Path, progress: Progress = silent) -> None:
    plan, fit = study.plan, study.fit
    content = schema.Project(
        source=source_of(plan.origin),
        dataset=converted(plan.dataset, schema.Dataset),
        recipe=converted(plan.recipe, schema.Recipe),
        cut=converted(plan.cut, schema.Cut),
        view=converted(plan.view, schema.View),
        model=converted(fit.model, schema.Model),
        filling=converted(fit.filling, schema_1.Filling) if fit.filling else None,
    )
    write_archive(path, PROJECT, content, progress)


def open_project(path: Path, progress: Progress = silent) -> Study:
    """No solver runs: the model is the one that was saved."""
    saved = read_archive(path, PROJECT, progress)
    try:
        return _study(saved, progress)
    except (InputError, msgspec.ValidationError) as error:
        raise damaged(path, str(error)) from error


def _study(saved: schema.Project, progress: Progress) -> Study:
    dataset, recipe = converted(saved.dataset, Dataset), converted(saved.recipe, Recipe)
    cut, view = converted(saved.cut, Cut), converted(saved.view, View)
    model = converted(saved.model, Model)
    filling = converted(saved.filling, Filling) if saved.filling else None
    check_dataset(dataset)
    check_choices(len(dataset), recipe, cut, view)
    with np.errstate(all="ignore"):  # What overflows fails its check.
        check_model(model, filling, len(dataset.analysed))
        prepared = prepare(dataset, recipe, progress, filling)
        check_fitted_rows(model, prepared)
    plan = Plan(dataset, origin_of(saved.source), recipe, cut, view)
    return Study.of(plan, Fit.of(dataset, recipe, prepared, model))
