"""Classifying with fewer dimensions, tried by hand, against scikit-learn."""

import re

import numpy as np
import pytest
from chart_texts import example_study
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from walking import Walk, assert_shown_as

from pcagui.charts.marks.chart import Image
from pcagui.core.basics import silent
from pcagui.lessons.catalogue import start_lesson


def oracle(given, count):
    """The classifier on so many components, and the test rows' scores."""
    pca = PCA(count, svd_solver="full").fit(given["train"])
    classifier = KNeighborsClassifier(5).fit(pca.transform(given["train"]), given["y_train"])
    return classifier, pca.transform(given.get("test", given["train"]))


def pictures(plot):
    return np.array([mark.pixels.ravel() for mark in plot.chart.marks if isinstance(mark, Image)])


def test_the_voters_are_the_five_nearest_to_the_star():
    walk = Walk("classify", "vote").drag([0, 0])
    given = walk.scene.given
    voters = oracle(given, 2)[0].kneighbors([[0, 0]])[1][0]
    assert pictures(walk.plots[2]) == pytest.approx(given["train"][voters])
    assert walk.scene.done


def test_a_digit_loses_its_own_kind_as_the_dimensions_go():
    walk = Walk("classify", "neighbours")
    given = walk.scene.given
    for count in 60, 1:
        classifier, scores = oracle(given, count)
        voters = classifier.kneighbors(scores[[given["row"]]])[1][0]
        assert pictures(walk.plots[0])[2::2] == pytest.approx(given["train"][voters])
        is_right = classifier.predict(scores)[given["row"]] == given["y_test"][given["row"]]
        assert (is_right, walk.scene.done) == (count == 60, count == 1)
        walk.drag([0, 0])
    assert walk.use("another").scene.given["row"] != given["row"]


def test_the_wall_holds_the_digits_that_go_wrong_at_the_fewest_components_that_do():
    walk = Walk("classify", "mistakes")
    given = walk.scene.given
    for count in range(1, 61):
        classifier, scores = oracle(given, count)
        wrong = given["test"][classifier.predict(scores) != given["y_test"]]
        scene = walk.drag([np.log2(count), 0]).scene
        assert pictures(walk.plots[1]) == pytest.approx(wrong[:32])
        assert scene.done == (len(wrong) <= scene.facts["allowed"])
        if scene.done:
            break
    assert_shown_as(count, scene.facts["enough"], "enough")
    assert not walk.drag([np.log2(32), 0]).scene.done


@pytest.mark.parametrize(("quick", "is_tie"), [(0.001, False), (0.0029, True)])
def test_a_saving_is_claimed_only_if_the_clock_shows_one(quick, is_tie):
    walk = Walk("classify", "cost")
    walk.lesson.trials.seconds[[1, -1]] = quick, 0.003
    assert list(walk.plots[1].chart.texts()).count("?") == 6
    assert walk.drag([1, 0]).scene.done
    assert walk.scene.facts["work"] == f"{450 * 1347 * 2:,}"
    assert ("tie" in str(walk.words.response)) == is_tie


def test_digits_that_overlap_on_two_components_are_told_apart_on_more():
    walk = Walk("classify", "overlap").drag([1, 0], plot=2)
    walk.assert_code_gives_the_screen()
    facts = walk.scene.facts
    assert walk.scene.done and facts["share"] == facts["full"] == "100.0%"
    assert "95% or above" in str(walk.words.choices[walk.scene.answer])


def test_the_letter_k_is_left_to_the_classifier():
    first = Walk("classify")
    for words in (first.at(step).words for step in first.lesson.steps):
        assert not re.search(r"\bk\b", f"{words.text} {words.task} {words.response} {words.code}")


def test_among_classes_that_are_all_told_apart_the_closest_are_shown():
    walk = Walk("classify", "overlap", start_lesson("classify", example_study("iris"), silent))
    assert "versicolor” and “virginica" in str(walk.words.text)
    assert "No more" in str(walk.words.choices[walk.scene.answer])


@pytest.mark.parametrize("example", ["spectra", "wine"])
def test_the_code_gives_the_screen_on_other_tables(example):
    lesson = start_lesson("classify", example_study(example), silent)
    for step in lesson.steps:
        Walk("classify", step, lesson).assert_code_gives_the_screen()
