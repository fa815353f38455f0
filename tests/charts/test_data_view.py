"""The data view, its turn into the scores, and the probe, against scikit-learn."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from chart_texts import example_study, own_names, words_of
from numpy.testing import assert_allclose, assert_array_equal
from pseudo import pseudo_language, untranslated
from samples import dataset_of, low_rank
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA as Oracle
from sklearn.preprocessing import StandardScaler

from pcagui.charts.marks.chart import Image, Labels, Line, Points, same_mark
from pcagui.charts.parts.column_places import ColumnPlaces
from pcagui.charts.parts.viewpoint import Stage, Viewpoint
from pcagui.charts.plots.curves import MOST_CURVES, curves_chart
from pcagui.charts.plots.data_cloud import REBUILT, cloud_chart
from pcagui.charts.plots.data_view import data_chart, with_pointers
from pcagui.charts.plots.probe import probe_chart
from pcagui.charts.plots.row_view import row_chart
from pcagui.charts.plots.scores import scores_chart
from pcagui.charts.plots.three_d import three_d_chart
from pcagui.core.plane_rotation import turning_weights
from pcagui.core.scaling import Scale
from pcagui.results.probe import probe_at, probed_row
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.style import Style
from pcagui.study.view import DataStyle, View

WINE = load_wine().data
SCALED = Recipe(Scale.UNIT)


def study_of(values, cut=Cut(), **view):
    dataset = dataset_of(values)
    plan = Plan(dataset, cut=cut, view=View(**view))
    return Study.of(plan, run_fit(dataset, Recipe(), (1.0,)))


def viewed(study, **view):
    return Study.of(replace(study.plan, view=replace(study.view, **view)), study.fit)


def spectra(rows=30):
    x, random = np.linspace(0, 1, 100), np.random.default_rng(0)
    peaks = np.exp(-(((x - np.array([[0.3], [0.7]])) / 0.15) ** 2))
    return (1 + random.standard_normal((rows, 2)) * [0.5, 0.2]) @ peaks


def of_kind(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def rebuilt_points(chart):
    return next(each for each in of_kind(chart, Points) if each.markers[0].symbol is REBUILT.symbol)


def test_rebuilt_points_are_the_oracles_and_have_their_rows_colours():
    study = example_study("wine", cut=Cut(2), columns=("alcohol", "hue"))
    oracle, chart = Oracle(2).fit(WINE), data_chart(study)
    rebuilt, data = rebuilt_points(chart), of_kind(chart, Points)[0]
    expected = oracle.inverse_transform(oracle.transform(WINE))[:, [0, 10]]
    assert_allclose(np.c_[rebuilt.x, rebuilt.y], expected)
    inks = [[each.markers[code].ink for code in each.codes] for each in (rebuilt, data)]
    assert inks[0] == inks[1]


def test_equal_units_are_given_up_before_they_flatten_the_cloud():
    flat, round_ = data_chart(example_study("wine")), data_chart(example_study("wine", SCALED))
    assert flat.aspect is None
    assert "scales differ" in str(flat.caption)
    assert round_.aspect is not None


def test_a_column_with_one_far_value_is_passed_over():
    values = low_rank(200, 6, 2, 0.3)
    values[:, 0] = np.r_[100, np.zeros(199)]
    assert "V1" not in study_of(values).view.columns


@pytest.mark.parametrize(("chosen", "stays"), [({}, False), ({"columns": ("ash", "hue")}, True)])
def test_only_the_users_own_columns_outlive_a_new_scale(chosen, stays):
    before = viewed(example_study("wine"), **chosen)
    after = Study.of(replace(before.plan, recipe=SCALED), run_fit(before.dataset, SCALED, (1.0,)))
    assert (after.view.columns == before.view.columns) == stays


@pytest.mark.parametrize("style", DataStyle)
def test_the_marks_pair_up_across_a_change_of_count_or_sign(style):
    def outline(cut):
        chart = data_chart(example_study("iris", cut=cut, data_style=style, image_shape=(2, 2)))
        return chart.x, chart.y, [(type(m), np.size(getattr(m, "x", 0))) for m in chart.marks]

    assert outline(Cut(1)) == outline(Cut(4, frozenset({0})))


def test_a_large_cloud_has_a_sample_rebuilt_and_any_row_can_be_brought_out():
    values = low_rank(20_000, 4, 2, 0.3)
    study = study_of(values, Cut(1), columns=("V1", "V2"))
    still = cloud_chart(study)
    assert "80 of 20,000 rows rebuilt" in str(still.caption)
    pointed = with_pointers(still, study, 12_345)
    assert all(map(same_mark, still.marks, pointed.marks))
    oracle, residual = Oracle(1).fit(values), pointed.marks[len(still.marks)]
    row = values[[12_345]]
    ends = np.vstack([row, oracle.inverse_transform(oracle.transform(row))])
    assert_allclose(np.c_[residual.x, residual.y], ends[:, :2])


def test_the_gallery_has_a_row_of_each_digit_beside_its_reconstruction():
    digits = load_digits()
    chart = data_chart(example_study("digits", cut=Cut(5), image_shape=(8, 8)))
    images = np.array([image.pixels.ravel() for image in of_kind(chart, Image)])
    rows = [np.flatnonzero((digits.data == image).all(axis=1))[0] for image in images[::2]]
    assert_array_equal(digits.target[rows], range(10))
    oracle = Oracle(5, svd_solver="full").fit(digits.data)
    assert_allclose(
        images[1::2], oracle.inverse_transform(oracle.transform(images[::2])), atol=1e-9
    )


def test_spectra_open_as_curves_without_a_property_that_would_flatten_them():
    study = study_of(np.c_[np.linspace(80, 81, 30), spectra()])
    assert study.data_style is DataStyle.CURVES
    for chart in data_chart(study), curves_chart(study), row_chart(study, 0):
        assert chart.y.extent[1] < 5
        assert "V1 is off the scale." in str(chart.caption)


def test_every_row_is_a_curve_until_there_are_too_many():
    few, many = (curves_chart(study_of(spectra(rows))) for rows in (30, 700))
    assert sorted(line.y[30] for line in few.marks) == sorted(spectra()[:, 30])
    assert len(many.marks) == MOST_CURVES
    assert "500 of 700" in str(many.caption)


def test_a_found_variable_is_marked_under_its_shown_name():
    study = example_study("wine", found_columns=frozenset({"hue"}))
    study = replace(study, plan=replace(study.plan, style=Style(names=(("hue", "Tint"),))))
    for chart in row_chart(study, 0), curves_chart(study):
        (labels,) = of_kind(chart, Labels)
        assert (labels.x.tolist(), labels.texts, labels.ids) == ([10], ["Tint"], ["hue"])


def test_a_found_pixel_is_outlined():
    study = study_of(low_rank(9, 6, 2, 0.1), image_shape=(2, 3), found_columns=frozenset({"V3"}))
    top_right = of_kind(row_chart(study, 0), Line)[0]
    assert (set(top_right.x), set(top_right.y)) == ({2, 3}, {1, 2})


@pytest.mark.parametrize("columns", [3, 4, 9])
@pytest.mark.parametrize("seed", range(6))
def test_the_turning_axes_stay_orthonormal_from_one_plane_to_the_other(columns, seed):
    random = np.random.default_rng(seed)
    old, new = (np.linalg.qr(random.standard_normal((columns, 2)))[0] for _ in range(2))
    new *= random.choice([-1, 1], 2)
    path = [np.c_[old, new] @ turning_weights(old.T @ new, t) for t in np.linspace(0, 1, 41)]
    assert_allclose([path[0], path[-1]], [old, new], atol=1e-7)
    assert_allclose([axes.T @ axes for axes in path], [np.eye(2)] * 41, atol=1e-7)
    assert np.abs(np.diff(path, axis=0)).max() < 0.2


@pytest.mark.parametrize("flips", [(), (0, 1)])
def test_a_cloud_in_two_columns_turns_as_a_rigid_body(flips):
    study = example_study("cloud", cut=Cut(1, frozenset(flips)))
    for turned in 0.1, 0.4, 0.6, 0.9:
        places = np.column_stack(Viewpoint(study, turned).rows())
        assert_allclose(pdist(places), pdist(study.fit.values), atol=1e-7)


@pytest.mark.parametrize("name", ["wine", "cloud"])
@pytest.mark.parametrize("cut", [Cut(1), Cut(2, frozenset({1}), whiten=True)])
def test_the_turn_runs_from_the_columns_to_the_scores_with_no_jump(name, cut):
    study = example_study(name, SCALED, cut)
    for end, near in (0, 1e-6), (1, 1 - 1e-6):
        assert_allclose(Viewpoint(study, near).rows(), Viewpoint(study, end).rows(), atol=1e-6)
    last, scores = cloud_chart(study, 1), scores_chart(study)
    assert (last.x, last.y, last.aspect) == (scores.x, scores.y, scores.aspect)
    assert_array_equal([last.targets.x, last.targets.y], [scores.targets.x, scores.targets.y])
    stages = [Viewpoint(study, turned).stage for turned in np.linspace(0.01, 0.99, 30)]
    assert all(one.value <= other.value for one, other in pairwise(stages))
    assert (Stage.WHITENING in stages) == cut.whiten


@pytest.mark.parametrize("scale", [Scale.NONE, Scale.UNIT])
@pytest.mark.parametrize("whiten", [False, True])
def test_the_probe_stands_for_the_oracles_inverse_transform(scale, whiten):
    study = example_study("wine", Recipe(scale), Cut(1, frozenset({2}), whiten), components=(2, 0))
    study = viewed(study, probe=probe_at(study, np.array([1.5, -0.7])))
    divisor = WINE.std(axis=0, ddof=1) if scale is Scale.UNIT else 1
    centring = StandardScaler(with_std=False).fit(WINE)
    oracle = Oracle(3, whiten=whiten).fit(centring.transform(WINE) / divisor)
    expected = centring.inverse_transform(oracle.inverse_transform([[-0.7, 0, -1.5]]) * divisor)[0]
    assert_allclose(probed_row(study), expected)
    marker = data_chart(study).marks[-1]
    pair = [study.dataset.feature_names.index(name) for name in study.view.columns]
    assert_allclose(np.r_[marker.x, marker.y], expected[pair])


def test_the_new_pictures_are_put_into_words_when_shown():
    study = example_study("iris", SCALED, Cut(2, whiten=True), probe=(1.0, 1.0))
    images = viewed(study, image_shape=(2, 2))
    charts = [cloud_chart(study, turned) for turned in (0.1, 0.2, 0.5, 0.9, 1)]
    charts += [probe_chart(study), probe_chart(images), data_chart(viewed(images, colour=None))]
    charts.append(data_chart(viewed(study, data_style=DataStyle.CURVES)))
    with pseudo_language():
        assert untranslated("\n".join(map(words_of, charts)), own_names(study)) == []


@pytest.mark.parametrize("turn", [(-35.0, 22.0), (45.0, 60.0), (0.0, 0.0)])
def test_the_3d_box_fills_its_frame_and_stays_inside(turn):
    chart = three_d_chart(example_study("iris", turn=turn))
    for side in "xy":
        reach = max(np.abs(getattr(line, side)).max() for line in of_kind(chart, Line))
        assert 0.55 < reach / getattr(chart, side).extent[1] <= 1


def test_a_round_3d_cloud_keeps_equal_units():
    study = example_study("digits")
    points, scores = three_d_chart(study).targets, Oracle(3).fit_transform(study.fit.values)
    turn = np.linalg.lstsq(np.c_[scores, np.ones(len(scores))], np.c_[points.x, points.y])[0][:3]
    assert_allclose(turn.T @ turn / np.sum(turn[:, 0] ** 2), np.eye(2), atol=1e-6)


@pytest.mark.parametrize("style", DataStyle)
def test_every_group_can_be_hidden(style):
    hidden = frozenset(("species", name) for name in ("setosa", "versicolor", "virginica"))
    study = example_study("iris", data_style=style, image_shape=(2, 2), hidden_groups=hidden)
    assert len(data_chart(study).targets.x) == 0
    assert not curves_chart(study).marks


def test_columns_stand_at_their_true_spacing_and_wavenumbers_run_downward():
    numbers = np.r_[400:440:2, 440:520:4, 900:940:4]
    places = ColumnPlaces.of([f"{number} cm-1" for number in numbers])
    assert np.corrcoef(places.x, numbers)[0, 1] == pytest.approx(-1)
    assert [text for _, text in places.axis().ticks] == ["900", "800", "700", "600", "500", "400"]
    curve = places.line(numbers.astype(float), 0, 1)
    assert np.array_equal(curve.y[39:42], [516, np.nan, 900], equal_nan=True)
    assert np.isnan(curve.y).sum() == 1
