"""The methods paragraph claims only what is true of the analysis on show."""

from dataclasses import replace

import numpy as np
import pytest
from samples import dataset_of, low_rank
from studies import write_table

from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.dataset import Role
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.projects.project import open_project, save_project
from pcagui.files.projects.recovery import Settings
from pcagui.files.reading.opening import read_dataset
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.rules import KAISER
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.view import View


def answered(plan):
    return Study.of(plan, run_fit(plan.dataset, plan.recipe, plan.goals))


def methods(plan):
    return str(methods_paragraph(answered(plan)))


@pytest.fixture
def adopted(tmp_path):
    origin = Origin(write_table(tmp_path / "table.csv", gaps=False))
    view = View(selection=Rows.of([1, 2]))
    return Plan(read_dataset(origin), origin, Recipe(Scale.UNIT), Cut(2, rule=KAISER), view)


NEW_FITS = {
    "recipe": lambda plan: replace(plan, recipe=Recipe()),
    "roles": lambda plan: plan.with_roles({"_x": Role.IGNORED}),
    "rows": lambda plan: plan.excluding(Rows.of([4])),
    "data": lambda plan: replace(
        plan, dataset=replace(plan.dataset, numbers=-plan.dataset.numbers)
    ),
    "reload": lambda plan: plan.reread(read_dataset(plan.origin), plan.origin),
}
SAME_FITS = {
    "view": lambda plan: replace(plan, view=View()),
    "flip": lambda plan: replace(plan, cut=replace(plan.cut, flips=frozenset({0}))),
    "group": lambda plan: plan.with_group("odd"),
    "new rows": lambda plan: plan.with_new_rows(plan.dataset, None),
    "new rows removed": lambda plan: plan.with_new_rows(plan.dataset, None).with_new_rows(
        None, None
    ),
}


@pytest.mark.parametrize("first", SAME_FITS)
@pytest.mark.parametrize("then", NEW_FITS)
def test_a_rule_is_credited_only_for_the_fit_that_it_was_applied_to(adopted, first, then):
    same = SAME_FITS[first](adopted)
    assert "following Kaiser" in methods(same)
    text = methods(NEW_FITS[then](same))
    assert "2 components were retained" in text
    assert "Kaiser" not in text


def test_a_project_reopens_with_its_credit_and_can_still_lose_it(adopted, tmp_path):
    save_project(answered(adopted), tmp_path / "a.pcagui")
    study = open_project(tmp_path / "a.pcagui")
    assert "following Kaiser" in str(methods_paragraph(study))
    assert "Kaiser" not in methods(NEW_FITS["recipe"](study.plan))


def test_recovery_on_a_changed_file_drops_the_credit(adopted):
    settings = Settings.of(adopted, None)
    write_table(adopted.origin.path, seed=1, gaps=False)
    assert settings.restored(silent).cut == Cut(2)


@pytest.mark.parametrize(("row", "fitted_gap"), [(0, False), (1, True)])
def test_imputation_is_claimed_only_of_the_rows_that_had_gaps(row, fitted_gap):
    values = low_rank(20, 4, 2, 0.3)
    values[row, 1] = np.nan
    text = methods(Plan(dataset_of(values), recipe=Recipe(excluded=Rows.of([0]))))
    assert ("Missing values were imputed" in text) == fitted_gap
    assert ("The fitted observations were complete" in text) != fitted_gap


def test_only_the_flips_of_kept_components_are_told():
    plan = Plan(dataset_of(low_rank(20, 4, 2, 0.3)), cut=Cut(2, frozenset({1, 2})))
    assert "the sign of PC2 was reversed" in methods(plan)


def test_a_count_cut_short_by_the_rank_is_not_put_down_to_the_analyst():
    text = methods(Plan(dataset_of(low_rank(20, 4, 2, 0)), cut=Cut(3)))
    assert text.endswith(
        "2 components were retained (100.0% of the variance), which is the rank of the data."
    )
