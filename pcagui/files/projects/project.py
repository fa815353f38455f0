"""A project: the data, every choice and the fitted model. `docs/projects.md` has the format."""

from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from pcagui.core.basics import Progress, silent
from pcagui.core.kernel import KernelModel
from pcagui.core.model import LinearModel
from pcagui.data.dataset import Dataset
from pcagui.data.row_set import Rows
from pcagui.files.projects import schema_1
from pcagui.files.projects import schema_2 as schema
from pcagui.files.projects.archive import Format, damaged, read_archive, write_archive
from pcagui.files.projects.checks import (
    check_choices,
    check_dataset,
    check_fitted_rows,
    check_model,
    check_set_aside,
    check_states,
)
from pcagui.files.projects.choices import Choices
from pcagui.files.projects.conversion import converted, origin_of, source_of
from pcagui.files.projects.migration import project_from_1
from pcagui.steps.catalogue import stored_step
from pcagui.steps.pipeline import Pipeline, UnsoundStateError
from pcagui.study.fit import Fit
from pcagui.study.methods import setting_aside
from pcagui.study.parts import whole_model_note
from pcagui.study.recipe import Method
from pcagui.study.study import Study

PROJECT = Format("pcagui project", schema.Project, {1: (schema_1.Project, project_from_1)})


def save_project(study: Study, path: Path, progress: Progress = silent) -> None:
    plan, fit = study.plan, study.fit
    is_kernel = isinstance(fit.model, KernelModel)
    content = schema.Project(
        source=source_of(plan.origin),
        dataset=converted(plan.dataset, schema.Dataset),
        choices=Choices.of(plan).stored(),
        steps=[
            schema.Step(step=str(step), state=None if state is None else dict(state))
            for step, state in zip(fit.pipeline.steps, fit.pipeline.states, strict=True)
        ],
        model=None if is_kernel else converted(fit.model, schema.Model),
        kernel=converted(fit.model, schema.Kernel) if is_kernel else None,
        set_aside=fit.set_aside.indices if fit.set_aside else None,
    )
    write_archive(path, PROJECT, content, progress)


def open_project(path: Path, progress: Progress = silent) -> Study:
    """Nothing is learnt again: the steps' states and the model are those that were saved."""
    saved = read_archive(path, PROJECT, progress)
    try:
        return _study(saved, progress)
    except UnsoundStateError as error:
        raise damaged(path, f"wrong state of the step {error.step}") from error
    except (ValueError, msgspec.ValidationError) as error:
        raise damaged(path, str(error)) from error


def _study(saved: schema.Project, progress: Progress) -> Study:
    dataset, choices = converted(saved.dataset, Dataset), Choices.read(saved.choices)
    is_kernel = choices.recipe.method is Method.KERNEL
    model = (
        converted(saved.kernel, KernelModel) if is_kernel else converted(saved.model, LinearModel)
    )
    steps = tuple(stored_step(each.step) for each in saved.steps)
    recipe = choices.recipe
    pipeline = Pipeline(steps, tuple(each.state for each in saved.steps), recipe.where)
    check_dataset(dataset)
    check_choices(choices, len(dataset))
    check_states(pipeline.states)
    with np.errstate(all="ignore"):  # What overflows fails its check.
        pipeline, prepared = pipeline.fit(dataset, recipe.excluded, recipe.seed, progress)
        if saved.set_aside is not None:
            check_set_aside(saved.set_aside, prepared)
            prepared = setting_aside(prepared, Rows.of(saved.set_aside))
        check_model(model, len(prepared.columns))
        check_fitted_rows(model, prepared)
    plan = choices.plan(dataset, origin_of(saved.source))
    fit = Fit.of(prepared, recipe, pipeline, model)
    if model.n_samples > prepared.fitted.sum():
        fit = replace(fit, notes=(whole_model_note(model.n_samples), *fit.notes))
    return Study.of(plan, fit)
