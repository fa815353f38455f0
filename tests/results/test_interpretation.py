"""Each table is built to have a known first component, which the sentence must describe."""

import numpy as np
import pytest
from chart_texts import example_study, own_names
from pseudo import pseudo_language, untranslated
from samples import dataset_of

from pcagui.core.scaling import Scale
from pcagui.files.export.report import report_html
from pcagui.results.interpretation import interpretation
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.style import Style
from pcagui.study.view import View

FIRST_ONLY = View(components=(0, 0))


def along(weights):
    random = np.random.default_rng(0)
    noise = 0.01 * random.standard_normal((400, len(weights)))
    return np.outer(random.standard_normal(400), weights) + noise


def study_of(values, **choices):
    dataset = dataset_of(values)
    plan = Plan(dataset, **{"view": FIRST_ONLY, **choices})
    return Study.of(plan, run_fit(dataset, Recipe(), (1.0,)))


def said(values, **choices):
    return str(interpretation(study_of(values, **choices)))


@pytest.mark.parametrize(
    ("weights", "plain", "flipped"),
    [
        ([1, 0.9, -0.8, 0.1], "sets V1 and V2 against V3.", "sets V3 against V1 and V2."),
        ([0.2, 1, 0.2], "is mostly V2.", "is mostly V2, reversed."),
        ([1, 0.8, 0.1, -0.1], "rises mainly with V1 and V2.", "falls mainly with V1 and V2."),
        ([1, 0.8, 0.7, 0.9, 0.6], "rises with all 5 columns", "falls with all 5 columns"),
        ([1, 0.9, 0.8, 0.7, -0.6], "V1, V2 and 2 more against V5.", "V5 against V1, V2 and 2"),
        ([1.2, *[1, -1] * 10], "spread over many columns: V1", "spread over many columns: V1"),
    ],
)
def test_the_sentence_follows_the_weights_and_their_sign(weights, plain, flipped):
    assert plain in said(along(weights))
    assert flipped in said(along(weights), cut=Cut(flips=frozenset({0})))


def test_a_constant_column_does_not_count():
    assert "all 4 columns that vary" in said(np.c_[along([1, 1, 1, 1]), np.ones(400)])


def test_a_spectrum_is_told_in_ranges():
    x = np.arange(1, 101)
    weights = np.exp(-(((x - 30) / 10) ** 2)) - 0.9 * np.exp(-(((x - 70) / 10) ** 2))
    assert "sets V22 to V38 against V63 to V77." in said(along(weights))


def test_pixels_are_counted():
    view = View(components=(0, 0), image_shape=(2, 3))
    text = said(along([0.9, 1, 0.9, 0, -0.7, -0.8]), view=view)
    assert "sets 3 pixels led by V2 against 2 pixels led by V6." in text


def test_equal_and_nearly_equal_variances_are_owned_up_to():
    square = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]] * 10, float)
    assert "V1" not in said(square, view=View())
    assert "directions mean nothing" in said(square, view=View())
    assert "PC1 and PC2 are close in variance" in said(square * [1.02, 1])
    assert "close" not in said(square * [2, 1])


def test_units_are_blamed_only_where_they_decide():
    assert "Unscaled" in str(interpretation(example_study("wine")))
    for study in example_study("iris"), example_study("wine", Recipe(Scale.UNIT)):
        assert "Unscaled" not in str(interpretation(study))
        with pseudo_language():
            assert untranslated(str(interpretation(study)), own_names(study)) == []


def test_the_report_has_it_with_the_shown_names_and_the_chosen_decimals():
    style, view = Style(names=(("V1", "<Mass>"),)), View(decimals=1)
    html = report_html(study_of(along([0.8, -0.6]), style=style, view=view))
    assert "sets &lt;Mass&gt; against V2." in html
    assert "<td>&lt;Mass&gt;</td><td>0.8</td>" in html
    assert "<dd>&lt;Mass&gt; and V2</dd>" in html
