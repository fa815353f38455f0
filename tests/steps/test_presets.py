from dataclasses import replace

import numpy as np
import pytest
from chart_texts import example_study
from samples import dataset_of

from pcagui.core.scaling import Scale
from pcagui.data.column_axis import axis_of, numbers_in
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.presets import PRESETS
from pcagui.study.recipe import Recipe
from pcagui.study.remedies import with_options

RANDOM = np.random.default_rng(0)
PEAKS = RANDOM.lognormal(RANDOM.normal(8, 1.5, 40), 0.5, (20, 40)).round(1)
PARTS = 100 * RANDOM.dirichlet([8, 4, 2, 1], 30)
WITH_A_ZERO = np.vstack([PARTS, [50, 30, 20, 0]])
TABLES = [
    ("counts", dataset_of(RANDOM.poisson(RANDOM.lognormal(3, 2.5, 800), (12, 800)))),
    ("peaks", dataset_of(np.where(RANDOM.random(PEAKS.shape) < 0.05, np.nan, PEAKS))),
    ("peaks", dataset_of(np.where(RANDOM.random(PEAKS.shape) < 0.05, 0, PEAKS.round()))),
    ("compositions", dataset_of(PARTS.round(1))),
    ("compositions", dataset_of(WITH_A_ZERO)),
    ("questionnaire", dataset_of(RANDOM.integers(1, 6, (60, 10)))),
    ("spectra", example_study("spectra").dataset),
]


def offers(fit):
    return [note.remedy for note in fit.notes if note.remedy and "step" in note.remedy.options]


@pytest.mark.parametrize(("field", "dataset"), TABLES)
def test_the_preset_is_offered_and_works_but_is_never_applied_unasked(field, dataset):
    fit = run_fit(dataset, Recipe(), (2,))
    assert fit.pipeline.label is None
    (offer,) = offers(fit)
    recipe = with_options(Plan(dataset), offer.options).recipe
    assert recipe == PRESETS[field].applied_to(Recipe(), dataset)
    assert not offers(run_fit(dataset, recipe, (2,)))
    words = str(offer).replace('"', "")  # Windows quotes a comma.
    assert all(f"--step {step}" in words for step in recipe.steps)


def test_an_age_beside_the_answers_becomes_a_label():
    dataset = dataset_of(np.c_[RANDOM.integers(1, 6, (60, 8)), RANDOM.integers(18, 80, 60)])
    (offer,) = offers(run_fit(dataset, Recipe(), (2,)))
    assert (
        with_options(Plan(dataset), offer.options).dataset.feature_names
        == dataset.feature_names[:8]
    )


def test_raw_counts_are_not_told_to_standardise():
    fit = run_fit(TABLES[0][1], Recipe(), (2,))
    assert "--scale unit" not in " ".join(map(str, fit.notes))
    scaled = run_fit(fit.dataset, replace(fit.recipe, scale=Scale.UNIT), (2,))
    assert offers(scaled)
    assert "would replace your scaling" in " ".join(map(str, scaled.notes))


@pytest.mark.parametrize("name", ["iris", "wine", "digits", "cloud", "penguins"])
def test_an_ordinary_table_is_offered_nothing(name):
    assert not offers(example_study(name).fit)


def test_the_number_in_a_name():
    names = ["1100 nm", "NIR.900 nm", "X3", "-0.5 ppm", "band-12", "1100,5", "4e3 cm-1", "a", "1x2"]
    expected = [1100, 900, 3, -0.5, 12, 1100.5, 4000, np.nan, np.nan]
    np.testing.assert_array_equal(numbers_in(names), expected)


@pytest.mark.parametrize("unit", ["cm-1", "cm⁻¹", "(1/cm)", "cm^-1"])
def test_wavenumbers_run_downward_however_they_are_spelt(unit):
    axis = axis_of([*(f"{400 + 4 * step} {unit}" for step in range(30)), "octane"])
    assert axis.runs_downward
    np.testing.assert_array_equal(axis.numbers, [*range(400, 520, 4), np.nan])


def test_names_that_count_or_are_out_of_order_spell_no_axis():
    assert axis_of([f"gene{number}" for number in range(30)]) is None
    assert axis_of([f"{7 * number % 30} nm" for number in range(30)]) is None
