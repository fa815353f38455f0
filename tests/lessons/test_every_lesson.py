"""What holds for every step of every lesson."""

import re
import subprocess
import sys

import numpy as np
import pytest
from chart_texts import example_study, own_names, words_of
from hypothesis import given, settings
from hypothesis import strategies as st
from pseudo import pseudo_language, untranslated
from samples import dataset_of, low_rank
from sklearn.datasets import load_wine
from walking import Walk

from pcagui.core.basics import silent
from pcagui.data.dataset import Categories, Column, Role
from pcagui.lessons.catalogue import LESSONS, start_lesson
from pcagui.lessons.formula import typeset
from pcagui.lessons.lesson_text import read_lesson_text
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.text.notes import InputError

CODE_WORDS = ["Xc", "Vt", "Cv", "eigh", "svd", "SD"]
"""Names from the formulas and the code, which are not translated."""


def steps_of(walk):
    return map(walk.at, walk.lesson.steps)


@pytest.mark.parametrize("name", LESSONS)
def test_it_can_be_handled_and_ends_with_a_question(name):
    text, walks = read_lesson_text(name), list(steps_of(Walk(name)))
    assert list(text.steps) == [walk.step for walk in walks]
    assert len(text.steps[walks[-1].step].choices) >= 2
    for walk in walks:
        template, scene = text.steps[walk.step], walk.scene
        assert not scene.done, walk.step
        assert any(p.handles or p.on_turn for p in walk.plots), walk.step
        assert (scene.answer in range(len(template.choices))) == bool(template.choices)
        inks = {glyph.ink for glyph in typeset(template.formula, template.inks)}
        assert inks >= set(template.inks.values()), walk.step


@pytest.mark.parametrize("name", LESSONS)
def test_the_code_gives_the_numbers_on_the_screen(name):
    for walk in steps_of(Walk(name)):
        for _ in walk.fiddle():
            walk.assert_code_gives_the_screen()


@pytest.mark.parametrize("name", LESSONS)
def test_all_is_translated(name):
    own = [*CODE_WORDS, *own_names(example_study(LESSONS[name].example))]
    with pseudo_language():
        for walk in steps_of(Walk(name)):
            for _ in walk.fiddle():
                words = walk.words
                texts = [words.title, words.text, words.task, words.response, *words.choices]
                texts += [button.name for button in walk.scene.buttons]
                texts += [words_of(plot.chart) for plot in walk.plots]
                assert untranslated("\n".join(map(str, texts)), own) == [], walk.step


@pytest.mark.parametrize("name", LESSONS)
@settings(max_examples=8)
@given(st.integers(2, 40), st.integers(1, 7), st.sampled_from([0, 0.5]), st.booleans())
def test_any_table_runs_or_is_told_why_not(name, rows, columns, noise, rounded):
    values = low_rank(rows, columns, 1, noise) * 10.0 ** np.arange(-2, columns - 2)
    label = Column("kind", Role.LABEL, False, Categories(np.arange(rows) % 2, ["a", "b"]))
    dataset = dataset_of(values.round() if rounded else values)
    plan = Plan(dataset.with_columns([label], np.zeros((rows, 1))))
    try:
        study = Study.of(plan, run_fit(plan.dataset, plan.recipe, (1.0,)))
        lesson = start_lesson(name, study, silent)
    except InputError as error:
        assert str(error).endswith(".")
        return
    for walk in steps_of(Walk(name, lesson=lesson)):
        for _ in walk.fiddle(rows):
            assert not re.search(r"\b(nan|inf)\b", " ".join(map(str, walk.scene.facts.values())))
            assert all(np.isfinite([p.chart.x.extent, p.chart.y.extent]).all() for p in walk.plots)


def test_columns_keep_their_names_when_a_step_has_dropped_others():
    study = example_study("wine", Recipe(steps=("top:3",)))
    data, wine = start_lesson("reading", study, silent).data, load_wine()
    assert data.names == ["alcalinity_of_ash", "magnesium", "proline"]
    assert np.array_equal(data.values, wine.data[:, [3, 4, 12]])


def test_the_catalogue_imports_no_lesson_until_it_is_opened():
    code = "import sys, pcagui.lessons.catalogue; print(*sys.modules)"
    assert "lessons.topics" not in subprocess.check_output([sys.executable, "-c", code], text=True)
