"""A style changes how things are shown, and nothing of what is shown."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from chart_texts import example_study
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path as Outline
from numpy.testing import assert_allclose
from PIL import ImageColor
from scipy.spatial import ConvexHull
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from studies import study_of

from pcagui.charts.marks.chart import Area, Arrows, Labels, Points
from pcagui.charts.marks.gliding import Glide
from pcagui.charts.marks.palette import DARK, LIGHT
from pcagui.charts.marks.short_names import distinctly_cut
from pcagui.charts.pages import chart_of
from pcagui.charts.parts.column_places import ColumnPlaces
from pcagui.charts.parts.group_markers import group_key
from pcagui.charts.styling import as_stored, axis_title_key, caption_key, live_words, range_key
from pcagui.core.geometry import convex_hull
from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.results.methods_paragraph import methods_paragraph
from pcagui.results.row_measures import Measuring, row_measure
from pcagui.study.composition import Slot
from pcagui.study.cut import Cut
from pcagui.study.recipe import Recipe
from pcagui.study.style import Scheme, Shape, Style
from pcagui.study.view import Ellipses, Measure, View
from pcagui.text.wording import shortened


def chart(study, name="scores", components=None, **style):
    study = replace(study, plan=replace(study.plan, style=Style(**style)))
    return chart_of(study, Slot(name, components))


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


def lab(colour):
    """CIELAB, under D65."""
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    to_xyz = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
    x, y, z = np.cbrt(np.maximum(to_xyz @ linear / [0.9505, 1, 1.089], 0.008856))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("scheme", Scheme)
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_ten_groups_are_all_told_apart(scheme, theme):
    keys, palette = chart(example_study("digits"), palette=scheme).legend, theme.in_scheme(scheme)
    assert len(keys) == 10
    for one, other in combinations((key.marker for key in keys), 2):
        distance = np.linalg.norm(lab(palette.colour(one.ink)) - lab(palette.colour(other.ink)))
        assert distance > 20 or one.symbol is not other.symbol


def test_the_standard_palette_has_one_grey_and_the_grey_one_no_colour():
    def is_grey(colour):
        return np.hypot(*lab(colour)[1:]) < 12

    assert sum(map(is_grey, LIGHT.groups)) == 1
    grey = LIGHT.in_scheme(Scheme.GREY)
    assert all(map(is_grey, [*grey.groups, *grey.ramp, grey.main, grey.contrast]))


def test_each_row_keeps_its_groups_marker_in_any_order():
    study = example_study("iris")
    shown = chart(
        study,
        group_colours=(("virginica", "#123456"),),
        group_shapes=(("setosa", Shape.STAR),),
        group_order=("virginica", "versicolor"),
        names=(("setosa", "I. setosa"), ("species", "Species")),
    )
    assert [key.text for key in shown.legend] == ["virginica", "versicolor", "I. setosa"]
    assert {key.heading for key in shown.legend} == {"Species"}
    (points,) = marks(shown, Points)
    setosa, versicolor, virginica = (points.markers[points.codes[row]] for row in (0, 50, 100))
    assert (setosa.ink, versicolor.ink, virginica.ink) == (0, 1, "#123456")
    assert (setosa.symbol.name, versicolor.symbol.name) == ("STAR", "CIRCLE")


def test_an_axis_title_stays_with_its_component_and_its_share_stays_true():
    plain = chart(example_study("iris"))
    texts = (
        (
            axis_title_key(plain, "x"),
            as_stored("Size, 92.5% {x}", live_words(plain.x.title, plain.x)),
        ),
    )
    scaled = example_study("iris", Recipe(Scale.UNIT))
    assert chart(scaled, texts=texts).x.title == "Size, 73.0% {x}"
    turned = chart(scaled, "circle", (1, 0), texts=texts)
    assert (str(turned.x.title), turned.y.title) == ("PC2 (22.9%)", "Size, 73.0% {x}")


def test_a_range_that_cuts_points_off_says_so():
    study = example_study("iris")
    shown = chart(study, ranges=((range_key(chart(study), "x", study.plan), (-2, 5)),))
    assert shown.x.extent == (-2, 5)
    assert str(shown.caption) == "50 points lie outside the axes. The two scales differ."
    half = ((range_key(chart(study), "x", study.plan), (None, 9)),)
    assert chart(study, ranges=half).x.extent == (chart(study).x.extent[0], 9)
    assert not chart(example_study("iris", Recipe(Scale.UNIT)), ranges=half).x.is_fixed


def test_what_is_kept_of_the_usual_words_stays_true():
    plain = chart(example_study("iris", cut=Cut(1), ellipses=Ellipses.DATA))
    texts = (
        (caption_key(plain), as_stored(f"{plain.caption} n = 150.", live_words(plain.caption))),
        ("axis:PC2", as_stored("Shape (5.3%, not kept)", live_words(plain.y.title, plain.y))),
    )
    later = chart(example_study("iris", ellipses=Ellipses.DATA, ellipse_level=0.5), texts=texts)
    assert later.caption == "Ellipses: 50% of the data. n = 150."
    assert later.y.title == "Shape (5.3%)"


def test_a_label_that_two_columns_share_is_renamed_in_one(tmp_path):
    rows = [
        f"{i},{i * i % 7},{'yes' if i % 2 else 'no'},{'yes' if i % 3 else 'no'}" for i in range(12)
    ]
    (tmp_path / "t.csv").write_text("\n".join(["a,b,smoker,sick", *rows]))
    study = study_of(Origin(tmp_path / "t.csv"), view=View(colour="smoker", shape="sick"))
    names = ((group_key(study.dataset, "smoker", "no"), "never"),)
    assert [key.text for key in chart(study, names=names).legend] == ["never", "yes", "no", "yes"]


@pytest.mark.parametrize("numbers", [range(900, 1701, 2), range(1700, 899, -2)])
def test_wavelengths_get_an_axis_of_round_numbers(numbers):
    names = ["octane", *(f"NIR.{number} nm" for number in numbers)]
    places = ColumnPlaces.of(names)
    axis = places.axis()
    assert str(axis.title) == "Wavelength (nm)"
    assert sorted(int(text) for _, text in axis.ticks) == [1000, 1200, 1400, 1600]
    at = dict(zip(places.x.round(6), names, strict=True))
    assert all(at[round(place, 6)] == f"NIR.{text} nm" for place, text in axis.ticks)
    assert [text for _, text in axis.ticks] == ["1000", "1200", "1400", "1600"]


def test_measures_agree_with_scikit_learn():
    study = example_study("wine", Recipe(Scale.UNIT), Cut(3), components=(0, 2))
    rows = len(study.fit.values)
    scaled = StandardScaler().fit_transform(study.fit.values) * np.sqrt((rows - 1) / rows)
    pca = PCA(3).fit(scaled)
    scores = pca.transform(scaled)
    in_plane = np.sum(scores[:, [0, 2]] ** 2, axis=1)
    for measure, expected in {
        Measure.COS2: in_plane / np.sum(scaled**2, axis=1),
        Measure.CONTRIBUTION: 100 * in_plane / in_plane.sum(),
        Measure.T2: np.sum(scores**2 / pca.explained_variance_, axis=1),
        Measure.Q: np.sum((scaled - pca.inverse_transform(scores)) ** 2, axis=1),
    }.items():
        assert_allclose(row_measure(study.fit, Measuring.of(study, measure)), expected, rtol=1e-8)
        view = replace(study.view, colour_by=measure)
        (points,) = marks(chart(replace(study, plan=replace(study.plan, view=view))), Points)
        shades = [points.markers[code].ink for code in points.codes]
        assert np.corrcoef(shades, expected)[0, 1] > 0.99


@pytest.mark.parametrize("level", [0.5, 0.9])
def test_an_ellipse_holds_its_level_of_normal_rows(level):
    study = example_study("cloud", ellipses=Ellipses.DATA, ellipse_level=level)
    shown = chart(study)
    (area,), (points,) = marks(shown, Area), marks(shown, Points)
    inside = Outline(np.c_[area.x, area.y]).contains_points(np.c_[points.x, points.y])
    assert abs(inside.mean() - level) < 0.06
    assert f"{100 * level:g}%" in str(shown.caption)
    assert f"{100 * level:g}% of a normal" in str(methods_paragraph(study))


def test_hulls_and_centroids():
    shown = chart(example_study("iris", hulls=True, centroids=True))
    rows, *_, centroids = marks(shown, Points)
    groups = np.c_[rows.x, rows.y].reshape(3, 50, 2)
    assert_allclose(np.c_[centroids.x, centroids.y], groups.mean(axis=1))
    for group, area in zip(groups, marks(shown, Area), strict=True):
        assert ConvexHull(np.c_[area.x, area.y]).volume == pytest.approx(ConvexHull(group).volume)


@pytest.mark.parametrize("rows", [1, 2, 5, 30_000])
def test_the_hull_of_any_number_of_points(rows):
    points = np.random.default_rng(0).exponential(size=(rows, 2)) * [1e-6, 1e3]
    corners = ConvexHull(points / [1e-6, 1e3]).vertices if rows > 2 else range(rows)
    assert {*map(tuple, convex_hull(points))} == {*map(tuple, points[corners])}
    on_a_line = np.c_[np.arange(rows), np.ones(rows)]
    assert {*convex_hull(on_a_line)[:, 0]} == {0, rows - 1}


def test_in_grey_no_key_of_a_shape_is_that_of_a_group():
    study = example_study("penguins", colour="species", shape="sex")
    keys = chart(study, "scores", palette=Scheme.GREY).legend
    assert {key.column for key in keys if key.marker.hollow} == {"sex"}


def test_a_blot_of_short_arrows_is_left_out_of_the_biplot_and_counted():
    biplot = chart(example_study("wine", Recipe(Scale.PARETO)), "biplot")
    lengths = np.concatenate([np.hypot(each.x, each.y) for each in marks(biplot, Arrows)])
    assert lengths.min() > lengths.max() / 5
    assert f"Too short to draw: {13 - len(lengths)}." in str(biplot.caption)


def test_the_biplot_and_the_circle_name_the_same_variables():
    study = example_study("wine", Recipe(Scale.PARETO), arrows=4, found_columns=frozenset({"hue"}))
    biplot, circle = (
        [id for mark in marks(chart(study, name), Labels) for id in mark.ids]
        for name in ("biplot", "circle")
    )
    assert biplot == circle
    assert (biplot[0], biplot[-1], len(biplot)) == ("proline", "hue", 5)
    others, found = marks(chart(study, "circle"), Arrows)
    assert found.width > others.width


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("ab_…", max_size=14), max_size=8), st.integers(2, 10))
def test_shortened_names_stay_distinct(names, length):
    shown = distinctly_cut(names, lambda name: shortened(name, length))
    assert len(set(shown)) == len(set(names))


@pytest.mark.parametrize(
    ("view", "hidden", "expected"),
    [
        (View(colour="dose"), [], ["missing", "Excluded", "New rows"]),
        (View(colour="dose"), [("", "excluded")], ["New rows"]),
        (View(colour="kind"), [], ["p", "q", "r", "Excluded", "New rows"]),
        (View(colour="kind"), [("", "excluded"), ("", "new")], ["p", "q"]),
        (View(colour="kind", shape="site"), [("site", "x"), ("", "new")], ["q", "y"]),
    ],
)
def test_a_figure_keys_only_what_is_drawn(tmp_path, view, hidden, expected):
    """The last row is excluded, and has no dose. The new rows have no labels."""
    numbers = [",".join(map(str, row)) for row in np.random.default_rng(0).random((9, 3))]
    labels = [*(f"{'p,x' if i % 2 else 'q,y'},{i}.5" for i in range(8)), "r,x,"]
    lines = ["a,b,c,kind,site,dose", *map(",".join, zip(numbers, labels, strict=True))]
    (tmp_path / "own.csv").write_text("\n".join(lines))
    (tmp_path / "new.csv").write_text("\n".join(["a,b,c", *numbers[:2]]))
    options = ReadOptions(label=("kind", "site", "dose"))
    origin = Origin(tmp_path / "own.csv", options, tmp_path / "new.csv")
    view = replace(view, hidden_groups=frozenset(hidden))
    study = study_of(origin, Recipe(excluded=Rows.of([8])), view=view)
    names = [str(key.text) for key in chart(study).printed_keys]
    assert [name for name in names if not name.isdigit()] == expected
    on_screen = chart(study_of(origin, view=View(colour_by=Measure.CONTRIBUTION))).legend
    assert "missing" not in [str(key.text) for key in on_screen]


def test_names_lose_what_they_have_in_common():
    names = ["concentration_of_lead", "concentration_of_zinc", "temperature_of_water"]
    shown = distinctly_cut(names, lambda name: shortened(name, 10))
    assert shown == ["conc…lead", "conc…zinc", "temperatu…"]


def test_a_point_glides_from_its_old_place_on_screen():
    old = Points(np.array([1.0, 2]), np.array([0.0, 4]), [])
    new = Points(np.array([-10.0, -20]), np.array([0.0, 4]), [])
    glide = Glide([old], ((0, 4), (0, 4)), [new], ((-40, 0), (0, 4)))
    assert_allclose([glide.at(part)[0].x for part in (0, 0.5)], [[-30, -20], [-20, -20]])
    assert glide.at(1) == [new]
    many = Points(np.zeros(10**5), np.zeros(10**5), [])
    assert not Glide([many], ((0, 1), (0, 1)), [many], ((0, 2), (0, 1))).moves
