import gc
import weakref
from dataclasses import replace

import pytest
from samples import low_rank

from pcagui.core.basics import silent
from pcagui.data.row_set import Rows
from pcagui.files.reading.in_memory import dataset_maker
from pcagui.results.diagnostics import diagnose
from pcagui.results.rotation import rotated_loadings
from pcagui.results.rules import apply_rules
from pcagui.study.cache import Cache, cache_last
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.study import Study


def new_study():
    make, _ = dataset_maker(low_rank(30, 5, 3, 0.1), None)
    plan = Plan(make(silent))
    return changed(Study.of(plan, run_fit(plan.dataset, plan.recipe, plan.goals)), "cut", keep=2)


def changed(study, group, **changes):
    settings = replace(getattr(study.plan, group), **changes)
    return Study(replace(study.plan, **{group: settings}), study.fit)


def is_redone(read, before, after):
    cache = Cache()
    first, second = (cache.get(each, lambda study: [read(study)]) for each in (before, after))
    return first is not second


@pytest.mark.parametrize(
    ("read", "group", "harmless", "telling"),
    [
        (lambda study: study.view.arrows, "view", {"current": 1}, {"arrows": 3}),
        (lambda study: study.loading_style, "view", {"current": 1}, {"image_shape": (1, 5)}),
        (lambda study: study.analysis.count, "cut", {"whiten": True}, {"keep": 3}),
        (lambda study: study.analysis.keeps(1), "cut", {"keep": 3}, {"keep": 1}),
        (lambda study: study.analysis.scores(0), "cut", {"keep": 3}, {"flips": frozenset({0})}),
        (lambda study: study.analysis.kept, "cut", {"whiten": True}, {"keep": 3}),
        (lambda study: replace(study.plan.cut), "cut", {}, {"whiten": True}),
    ],
)
def test_a_result_depends_on_what_was_read(read, group, harmless, telling):
    study = new_study()
    read(study)  # What the study itself has cached must not hide a read.
    assert not is_redone(read, study, changed(study, group, **harmless))
    assert is_redone(read, study, changed(study, group, **telling))
    if group == "cut":
        assert not is_redone(read, study, changed(study, "view", current=1))


def test_one_component_is_not_all_of_the_variance():
    one, everything = (changed(new_study(), "cut", keep=keep) for keep in (1, 1.0))
    assert is_redone(lambda study: study.plan.cut.keep, one, everything)


def test_a_result_depends_on_what_the_results_in_it_read():
    inner, study = Cache(), new_study()

    def read(study):
        return inner.get(study, lambda study: study.view.arrows)

    read(study)
    assert is_redone(read, study, changed(study, "view", arrows=3))


def test_a_result_of_the_numbers_alone_survives_naming_a_group():
    study = changed(new_study(), "view", selection=Rows.of([1, 2]))
    before = study.fit
    diagnostics = diagnose(before, 2, 0.95)
    after = before.regrouped(study.plan.with_group("odd").dataset)
    assert apply_rules(before) is apply_rules(after)
    assert diagnose(after, 2, 0.95) is diagnostics
    assert rotated_loadings(before, 2) is rotated_loadings(after, 2)
    columns = cache_last(lambda fit: len(fit.dataset.columns))
    assert (columns(before), columns(after)) == (5, 6)
    assert diagnose(before, 2, 0.95) is not diagnose(new_study().fit, 2, 0.95)


def test_the_cache_keeps_no_fit_alive():
    fit = new_study().fit
    diagnose(fit, 2, 0.95)
    values = weakref.ref(fit.model)
    del fit
    gc.collect()
    assert values() is None
