from dataclasses import replace

from samples import dataset_of, low_rank

from pcagui.data.dataset import Role
from pcagui.data.row_set import Rows
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.study.view import View

PLAN = Plan(dataset_of(low_rank(20, 4, 2, 0.3)), view=View(selection=Rows.of([1, 2])))
FIT = run_fit(PLAN.dataset, PLAN.recipe, PLAN.goals)


def test_naming_a_group_neither_refits_nor_copies():
    scores, named = FIT.whitened, PLAN.with_group("odd")
    assert named.is_answered_by(FIT)
    fit = Study.of(named, FIT).fit
    assert fit.dataset.texts(fit.dataset.index("Group"))[:3] == ["", "odd", "odd"]
    assert fit.dataset.numbers is PLAN.dataset.numbers
    assert fit.whitened is scores
    assert "Group" not in FIT.dataset


def test_any_other_change_to_the_table_needs_a_new_fit():
    negated = replace(PLAN.dataset, numbers=-PLAN.dataset.numbers)
    assert not replace(PLAN, dataset=negated).is_answered_by(FIT)
    assert not PLAN.with_roles({"V1": Role.LABEL}).is_answered_by(FIT)
    assert not PLAN.with_new_rows(PLAN.dataset, None).is_answered_by(FIT)
