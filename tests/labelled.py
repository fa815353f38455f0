"""Studies of a table with labels, made without a file."""

import numpy as np

from pcagui.core.basics import silent
from pcagui.data.dataset import Categories, Column, Dataset, Role
from pcagui.results.tables import TABLES
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View


def labelled_study(values, recipe=Recipe(), cut=Cut(3), view=View(), **labels):
    """A label of floats holds numbers, and any other holds categories."""
    columns = [Column(f"V{index + 1}", Role.ANALYSED) for index in range(values.shape[1])]
    numbers = [values]
    for name, cells in labels.items():
        cells = np.asarray(cells)
        if cells.dtype.kind == "f":
            columns.append(Column(name, Role.LABEL))
            numbers.append(cells)
        else:
            levels, codes = np.unique(cells.astype(str), return_inverse=True)
            columns.append(Column(name, Role.LABEL, False, Categories(codes, levels.tolist())))
            numbers.append(np.full(len(cells), np.nan))
    dataset = Dataset("sample", tuple(columns), np.column_stack(numbers))
    plan = Plan(dataset, None, recipe, cut, view)
    return Study.of(plan, run_fit(dataset, recipe, plan.goals))


def table_of(study, name):
    return TABLES[name].make(study, silent)


def values_of(study, name):
    return table_of(study, name).values(slice(None))
