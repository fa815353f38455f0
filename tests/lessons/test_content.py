"""The numpy lines that the lessons show give the engine's answers, and any table is safe."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pseudo import pseudo_language
from samples import dataset_of, low_rank

from pcagui import PCA
from pcagui.core.basics import silent
from pcagui.data.dataset import Categories, Column, Role
from pcagui.lessons.catalogue import LESSONS, start_lesson
from pcagui.lessons.lesson_text import StepTemplate, read_lesson_text
from pcagui.lessons.scene import Button, Pick
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.study import Study
from pcagui.text.notes import InputError


def run_lines(name, lesson, **given):
    """Each step's lines in turn, with the numbers on screen filled in."""
    names = {"np": np, "X": lesson.data.values.copy(), **given}
    for step in lesson.steps:
        exec(read_lesson_text(name).steps[step].filled(lesson.scene(step).facts).code, names)
    return names


def begin(name):
    lesson = start_lesson(name, None, silent)
    return lesson, lesson.data.values, PCA().fit(lesson.data.values)


def assert_same_axes(found, expected):
    assert_allclose(np.abs(np.sum(found * expected, axis=-1)), 1)


def test_best_line():
    lesson, values, _ = begin("best-line")
    got = run_lines("best-line", lesson, outlier=lesson.stray + 3)
    facts = lesson.scene("best").facts
    assert_allclose(
        [got["kept"], got["error"]], [float(facts["kept"]), float(facts["error"])], 5e-3
    )
    assert_same_axes(got["axes"][:, -1], lesson.model.components[0])
    assert_same_axes(got["pc1"], PCA().fit(np.vstack([values, lesson.stray + 3])).components_[0])


def test_step_by_step():
    lesson, values, _ = begin("step-by-step")
    got, one = run_lines("step-by-step", lesson), PCA(1).fit(values)
    assert_allclose(got["C"], lesson.cov)
    assert_allclose(np.abs(got["T"]), np.abs(lesson.scores))
    assert_allclose(got["rebuilt"], one.inverse_transform(one.transform(values)))


def test_eigen_and_svd():
    lesson, _, pca = begin("eigen-and-svd")
    got = run_lines("eigen-and-svd", lesson)
    assert_same_axes(got["V"].T, pca.components_)
    assert_same_axes(got["Vt"], pca.components_)
    assert_allclose(got["eigenvalues"], pca.explained_variance_)
    assert got["wrong"] < got["right"] == pytest.approx(pca.explained_variance_[0])


def test_gradient_ascent():
    lesson, _, pca = begin("gradient-ascent")
    lesson.scene("climb").controls[-1].change(5)
    path, first = lesson.ascent.path, pca.components_[0]
    got = run_lines("gradient-ascent", lesson, w=path[0], step=lesson.tenths / 10, pc1=first)
    assert_allclose(got["w"], path[5])
    assert f"{got['limit']:.1f}" == lesson.scene("overshoot").facts["limit"]
    assert_allclose(got["rest"], lesson.rest, atol=1e-12)
    assert_same_axes(np.array([got["by_eigh"], got["by_svd"]]), first)


def test_signs():
    lesson, values, pca = begin("signs")
    got, one = run_lines("signs", lesson, pc1=pca.components_[0], v=-pca.components_[0]), PCA(1)
    assert_allclose([got["one_way"], got["other_way"]], pca.explained_variance_[0])
    assert_allclose(got["ruled"], pca.components_[0])
    assert_allclose(got["rebuilt"], one.fit(values).inverse_transform(one.transform(values)))


def test_scaling():
    lesson, values, _ = begin("scaling")
    got, scaled = run_lines("scaling", lesson, column=3, factor=1000), PCA(scale="unit").fit(values)
    assert np.argmax(got["shares"]) == lesson.leader
    assert_allclose(PCA().fit(got["Z"]).explained_variance_, scaled.explained_variance_)
    assert_allclose(got["eigenvalues"], scaled.explained_variance_)


def test_how_many():
    lesson, values, _ = begin("how-many")
    got, seven = run_lines("how-many", lesson, k=7), PCA(7).fit(values)
    assert_allclose(got["rebuilt"], seven.inverse_transform(seven.transform(values)), atol=1e-9)
    assert_allclose(np.abs(got["scores"]), np.abs(seven.transform(values)[:, -1]))
    assert got["needed"] == 28


def test_classify():
    lesson, values, _ = begin("classify")
    (test, train), classes = lesson.data.split(), lesson.data.label.text.codes
    pca, found = PCA(2).fit(values[train]), lesson.found
    given = {"train": values[train], "test": values[test], "classes": classes[train]}
    got = run_lines(
        "classify", lesson, mean=pca.mean_, Vt=pca.components_, correct=found.correct, **given
    )
    assert np.sum(got["guesses"] == classes[test]) == found.correct[1] == 273
    assert got["best"] == found.best
    assert_allclose(got["plane"], pca.transform(values[train]))


def test_denoise():
    lesson, values, _ = begin("denoise")
    trial = lesson.trials[4]
    got = run_lines("denoise", lesson, clean=values, deviation=trial.deviation, k=12)
    assert got["error"] == pytest.approx(trial.errors[11])
    assert trial.errors[0] > trial.errors.min() < trial.errors[-1]
    assert got["estimate"] == pytest.approx(trial.best, abs=2)


def test_prose_is_translated_when_shown_but_formulas_and_code_are_not():
    template = StepTemplate(
        "", "At {angle} {oops}", "{angle:.2d}", "", "kept", "cos({angle}) {oops}"
    )
    words = template.filled({"angle": 30})
    with pseudo_language():
        assert (str(words.title), str(words.text)) == ("", "Ａｔ 30 {oops}")
        assert (str(words.task), words.formula, words.code) == ("30", "kept", "cos(30) {oops}")


def test_the_catalogue_imports_no_lesson_until_it_is_opened():
    code = "import sys, pcagui.lessons.catalogue; print(*sys.modules)"
    assert "lessons.topics" not in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize("name", LESSONS)
@settings(max_examples=12)
@given(st.integers(2, 40), st.integers(1, 7), st.sampled_from([0, 0.5]), st.booleans(), st.data())
def test_any_table_runs_or_is_told_why_not(name, rows, columns, noise, rounded, data):
    values = low_rank(rows, columns, 1, noise) * 10.0 ** np.arange(-2, columns - 2)
    label = Column("kind", Role.LABEL, False, Categories(np.arange(rows) % 2, ["a", "b"]))
    dataset = dataset_of(values.round() if rounded else values)
    plan = Plan(dataset.with_columns([label], np.zeros((rows, 1))))
    try:
        lesson = start_lesson(
            name, Study.of(plan, run_fit(plan.dataset, plan.recipe, (1.0,))), silent
        )
    except InputError as error:
        assert str(error).endswith(".")
        return
    for step in lesson.steps:
        for control in lesson.scene(step).controls:
            if isinstance(control, Button):
                control.press()
            else:
                ends = (
                    (0, len(control.options) - 1) if isinstance(control, Pick) else control.bounds
                )
                control.change(data.draw(st.sampled_from(ends)))
            assert "nan" not in map(str, lesson.scene(step).facts.values())
