"""Each slow feature at a usual size, at ten times the rows, and at ten times the columns."""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from labelled import labelled_study, values_of
from measuring import duration, make_table

from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.files.export.report import report_html
from pcagui.files.export.workbook import save_workbook
from pcagui.files.projects.project import save_project
from pcagui.study.cut import Cut, Rotation
from pcagui.study.fit import run_fit
from pcagui.study.recipe import Method, Missing, Recipe
from pcagui.study.study import Study
from pcagui.study.view import View
from pcagui.text.notes import InputError

TALL, WIDE = (2000, 20), (100, 2000)
CUT = Cut(5, rotation=Rotation.OBLIMIN, clusters="ward:4", regressed="dose")
TABLES = (
    *("rules", "evaluation-table", "diagnostics", "adequacy", "varimax", "pattern", "composite"),
    *("associations", "group-tests", "clusters", "regression", "variance-intervals"),
)


def study_of(rows, columns, gaps=False):
    values, rng = make_table(rows, columns), np.random.default_rng(0)
    labels = {"kind": rng.integers(0, 5, rows), "dose": values[:, 0] + rng.normal(size=rows)}
    if gaps:
        values[rng.random(values.shape) < 0.05] = np.nan
    return labelled_study(values, Recipe(Scale.UNIT), CUT, View(evaluated="kind"), **labels)


def features(folder):
    def refit(**recipe):
        return lambda study: run_fit(study.dataset, Recipe(Scale.UNIT, **recipe), (5,))

    return {
        **{name: lambda study, name=name: values_of(study, name) for name in TABLES},
        "varimax of up to 68": lambda study: values_of(
            Study.of(replace(study.plan, cut=Cut(min(68, len(study.fit.model)))), study.fit),
            "varimax",
        ),
        "iterative filling": refit(missing=Missing.ITERATIVE),
        "robust PCA": refit(method=Method.ROBUST),
        "kernel PCA": refit(method=Method.KERNEL),
        "report": lambda study: report_html(study, silent),
        "workbook": lambda study: save_workbook(study, Path(folder, "out.xlsx"), silent),
        "project": lambda study: save_project(study, Path(folder, "out.pcagui"), silent),
    }


def time_of(name, job, shape):
    study = study_of(*shape, gaps=name == "iterative filling")
    start = time.perf_counter()
    try:
        job(study)
    except InputError:
        return "refused"
    return duration(time.perf_counter() - start)


def run(folder):
    shapes = [
        TALL,
        (10 * TALL[0], TALL[1]),
        (TALL[0], 10 * TALL[1]),
        WIDE,
        (WIDE[0], 10 * WIDE[1]),
    ]
    print("\n| feature |", " | ".join(f"{n:,} × {p:,}" for n, p in shapes), "|")
    print("| --- " * (1 + len(shapes)) + "|")
    for name, job in features(folder).items():
        time_of(name, job, (60, 8))  # For its imports.
        print(f"| {name} |", " | ".join(time_of(name, job, s) for s in shapes), "|", flush=True)
