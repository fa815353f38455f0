"""What an art editor would check, read back from the files themselves."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from chart_texts import example_study
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image as Pillow
from pypdf import PdfReader

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.chart import (
    Area,
    Arrows,
    Axis,
    Bars,
    Chart,
    Image,
    Key,
    Labels,
    Line,
    Marker,
    Points,
    Symbol,
)
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.marks.palette import Tone
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.files.export.figures.fonts import BUNDLED, usual_family
from pcagui.files.export.figures.rendering import render, save_figure
from pcagui.files.export.figures.wrapping import wrapped
from pcagui.study.recipe import Recipe
from pcagui.study.style import LegendPlace, Scheme, Style

SMALL = Page(85, 75, 100)
UNIT, HIDDEN = Axis("", (0, 1)), Axis("", (0, 1), ())
LONG = [
    "Total_dissolved_organic_carbon_in_the_surface_layer",
    "How satisfied are you with the after-sales service?",
    "Pneumonoultramicroscopicsilicovolcanoconiosis",
]


@pytest.fixture(scope="module")
def wine():
    study = example_study("wine", Recipe(Scale.UNIT))
    names = "scores", "circle", "scree", "loadings", "outliers", "biplot"
    return [CHARTS[name].make(study, silent) for name in names]


class Drawn:
    """A figure as SVG, with the outline of each line of text worked out afresh."""

    def __init__(self, figure):
        picture = render(figure, "svg")
        self.notes, self.source = [note.text for note in picture.notes], picture.data.decode()
        root = ElementTree.fromstring(picture.data)
        self.size = [float(each) for each in root.get("viewBox").split()[2:]]
        self.elements = root.findall(".//{*}text")
        self.texts = [each.text for each in self.elements]
        self.frames = [
            Bbox.from_bounds(*(float(each.get(key)) for key in ("x", "y", "width", "height")))
            for each in root.iterfind(".//{*}clipPath/{*}rect")
        ]

    def box(self, text):
        return self._box(self.elements[self.texts.index(text)])

    def _box(self, element):
        style = element.get("style")
        size = float(re.search(r"font-size: ([\d.]+)px", style)[1])
        font = FontProperties(
            family=[usual_family()], weight=700 if "700" in style else 400, size=size
        )
        corners = TextPath((0, 0), element.text, prop=font).vertices
        corners = corners[corners.any(axis=1)]
        share = 0.5 if "anchor: middle" in style else 1 if "anchor: end" in style else 0
        angle = float(re.search(r"rotate\((\S+?)[ )]", element.get("transform"))[1])
        move = Affine2D().translate(-share * corners[:, 0].max(), 0).scale(1, -1).rotate_deg(angle)
        corners = move.translate(float(element.get("x")), float(element.get("y"))).transform(
            corners
        )
        return Bbox([corners.min(axis=0), corners.max(axis=0)])

    def assert_tidy(self):
        boxes = list(zip(self.texts, map(self._box, self.elements), strict=True))
        assert [t for t, box in boxes if (box.min < 0).any() or (box.max > self.size).any()] == []
        assert [(s, t) for (s, a), (t, b) in combinations(boxes, 2) if a.overlaps(b)] == []
        assert min(map(float, re.findall(r"font-size: ([\d.]+)px", self.source))) >= 6
        assert min(map(float, re.findall(r"stroke-width: ([\d.]+)", self.source))) >= 0.35
        # With no journal's face installed, the text is wider, and names may well be crowded.
        is_wide = usual_family() == BUNDLED
        assert [note for note in self.notes if not (is_wide and "crowded" in note)] == []

    def count(self, name):
        return "".join(self.texts).replace(" ", "").count(name.replace(" ", ""))


def pixels(figure):
    return np.array(Pillow.open(io.BytesIO(render(figure, "png").data)), int)


def page_of(charts, width, height=None):
    columns = Figure.suggested_columns(len(charts), width)
    height = height or Figure.suggested_height(charts, width, columns)
    return Figure(tuple(charts), Page(width, height), columns=columns)


@pytest.mark.parametrize(
    ("count", "width", "height", "place"),
    [
        (1, 85, 75, LegendPlace.RIGHT),
        (2, 85, None, LegendPlace.BELOW),
        (2, 170, None, LegendPlace.TOP_LEFT),
        (3, 170, None, LegendPlace.BELOW),
        (4, 170, None, LegendPlace.RIGHT),
        (5, 254, 143, LegendPlace.NONE),
        (6, 254, 143, LegendPlace.BELOW),
    ],
)
def test_a_page_is_tidy_and_lettered_with_one_legend(wine, count, width, height, place):
    drawn = Drawn(page_of([replace(c, legend_place=place) for c in wine[:count]], width, height))
    drawn.assert_tidy()
    assert [letter for letter in "ABCDEF" if letter in drawn.texts] == list("ABCDEF")[
        : count * (count > 1)
    ]
    assert drawn.texts.count("class_0") == (place is not LegendPlace.NONE)


def test_frames_are_aligned_and_a_circle_is_not_widened(wine):
    a, b, c, d = Drawn(page_of(wine[:4], 170)).frames
    assert [a.y0, a.y1, c.y0, c.y1, a.x0, b.x0] == pytest.approx(
        [b.y0, b.y1, d.y0, d.y1, c.x0, d.x0]
    )
    unnamed = replace(wine[1], marks=[m for m in wine[1].marks if not isinstance(m, Labels)])
    [circle] = Drawn(Figure.of(unnamed, Page(170, 80))).frames
    assert circle.width / circle.height < 1.3


def keyed(*keys, **fields):
    dots = Points(np.array([0.5]), np.array([0.5]), [Marker(0)])
    return replace(Chart("", UNIT, UNIT, [dots, Line(dots.x, dots.y, 0)], keys), **fields)


def test_keys_and_captions_say_which_panels_they_belong_to():
    group, limit = Key("one", Marker(0), heading="kind"), Key("limit", Marker(1), heading="")
    charts = (
        keyed(group, limit, caption="Same."),
        keyed(limit),
        keyed(group, limit, caption="Same."),
    )
    figure = Figure(charts, Page(170, 70), columns=3)
    texts = Drawn(figure).texts
    assert texts[-5:] == ["limit", "kind (A, C)", "one", "A, C", "Same."]
    assert "Same." not in Drawn(replace(figure, page=Page(170, 70, captioned=False))).texts


def test_keys_have_letters_only_if_another_panel_has_their_like():
    def curves(name):
        return Chart("", UNIT, UNIT, [], [Key(name, Marker(0, Symbol.DASH))])

    def legend(*charts):
        texts = Drawn(Figure(charts, Page(170, 70), columns=len(charts))).texts
        return texts[texts.index("kind") :]

    scores = keyed(Key("one", Marker(0), heading="kind"))
    assert legend(scores, curves("PC1")) == ["kind", "one", "PC1"]
    assert legend(scores, curves("PC1"), curves("PC2"))[2:] == ["(B)", "PC1", "(C)", "PC2"]


@pytest.mark.parametrize("keys", [(), (Key("off", Marker(0)),)])
def test_a_first_chart_with_no_legend_leaves_the_others_theirs(keys):
    charts = keyed(*keys, legend_place=LegendPlace.NONE), keyed(Key("on", Marker(1)))
    texts = Drawn(Figure(charts, Page(170, 70), columns=2)).texts
    assert ("on" in texts, "off" in texts) == (True, False)


def test_a_legend_in_a_corner_hides_no_point():
    corner = Points(np.array([0.93]), np.array([0.93]), [Marker("#ff00ff")], size=10, opacity=1)
    chart = keyed(Key("a group", Marker(0)), legend_place=LegendPlace.TOP_RIGHT)
    figure = Figure.of(replace(chart, marks=[*chart.marks, corner]), SMALL)
    drawn = Drawn(figure)
    assert drawn.frames[0].contains(*drawn.box("a group").min)
    rows, _ = np.nonzero((pixels(figure) == [255, 0, 255]).all(axis=2))
    assert rows.min() * 72 / SMALL.dpi > drawn.box("a group").y1


def test_an_empty_text_leaves_no_gap():
    [frame] = (drawn := Drawn(Figure.of(keyed(x=HIDDEN, y=HIDDEN), SMALL))).frames
    assert np.all(drawn.size - frame.size < 7)


def test_long_names_are_whole_everywhere():
    places = np.arange(3.0)
    names = Axis("", (-0.5, 2.5), list(enumerate(LONG)))
    for chart in (
        Chart("", UNIT, names, [Bars(0 * places, places / 2, places - 0.4, places + 0.4, 0)]),
        Chart("", names, UNIT, []),
        Chart(LONG[0], Axis(LONG[1], (0, 1)), Axis(LONG[2], (0, 1)), []),
        keyed(*(Key(name, Marker(0)) for name in LONG)),
        Chart("", UNIT, UNIT, [Labels(places / 3, places / 3, LONG, away_from=(0, 1))]),
    ):
        drawn = Drawn(Figure.of(chart, SMALL))
        drawn.assert_tidy()
        assert [drawn.count(name) for name in LONG] == [1, 1, 1]


def test_hundreds_of_names_are_thinned_but_not_cut():
    names = [f"absorbance at {900 + number} nm" for number in range(20_000)]
    axis = Axis("", (-0.5, len(names)), list(enumerate(names)))
    drawn = Drawn(Figure.of(Chart("", axis, HIDDEN, []), SMALL))
    drawn.assert_tidy()
    assert re.fullmatch(r"(absorbance at \d+ nm ?){2,}", " ".join(drawn.texts))


def test_what_has_no_room_is_told(wine):
    assert "too small" in Drawn(Figure.of(wine[0], Page(50, 50), Style(font_size=72))).notes[0]
    places = np.arange(90.0)
    names = Axis("", (-1, 90), [(place, f"v{place}") for place in places])
    bars = Chart("", UNIT, names, [Bars(0 * places, places / 90, places, places + 0.5, 0)])
    assert "bars have no room" in Drawn(Figure.of(bars, SMALL)).notes[0]
    assert Drawn(page_of([bars], 240)).count("v") == 90


@pytest.mark.parametrize(
    "extent", [(0, 1), (-3e-9, 2e-9), (-4e12, 9e12), (1e9, 1e9 + 0.5), (0, 1e300), (1999.5, 2003)]
)
def test_a_tick_says_the_number_at_its_place(extent):
    drawn = Drawn(Figure.of(keyed(x=Axis("", extent), y=HIDDEN), SMALL))
    [frame], plain = drawn.frames, str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
    assert len(drawn.texts) >= 3
    for element in drawn.elements:
        value = float(element.text.replace("×10", "e").translate(plain))
        share = (float(element.get("x")) - frame.x0) / frame.width
        assert (value - extent[0]) / (extent[1] - extent[0]) == pytest.approx(share, abs=1e-4)


@given(st.text("ab_- .温度。", max_size=60).map(str.strip), st.integers(1, 30))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = wrapped(text, width, len)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(len(line) <= width for line in lines)


def test_lines_break_where_a_reader_would():
    assert wrapped("flipper_length_mm", 10, len) == ["flipper_", "length_mm"]
    assert wrapped("after-sales", 8, len) == ["after-", "sales"]
    assert wrapped("股东持股，比例", 4, len) == ["股东持", "股，比例"]


def test_the_grey_scheme_is_neutral_and_shows_the_sign(wine):
    grey = Style(palette=Scheme.GREY)
    assert np.ptp(pixels(replace(page_of(wine[:4], 170), style=grey)), axis=2).max() == 0
    image = Image(np.array([[-1, -0.5, 0, 0.5, 1]]), 0, 0, (-1, 1))
    shades = pixels(Figure.of(Chart("", Axis("", (0, 5), ()), HIDDEN, [image]), SMALL, grey))
    assert np.all(np.diff(shades[150, 33::67, 0]) > 40)


def test_every_shape_has_about_the_same_ink():
    def ink(symbol):
        dot = Points(np.array([0.5]), np.array([0.5]), [Marker("#000000", symbol)], size=30)
        return np.sum(255 - pixels(Figure.of(Chart("", HIDDEN, HIDDEN, [dot]), Page(50, 50, 600))))

    inks = [ink(symbol) for symbol in Symbol if symbol is not Symbol.DASH]
    assert max(inks) / min(inks) < 1.15


def test_dashes_show_in_a_legend_and_on_an_arrow():
    key = Key("limit", Marker("#ff0000", Symbol.DASH, dashed=True))
    arrow = Arrows((0, 0.5), np.array([1.0]), np.array([0.5]), "#0000ff", dashed=True)
    drawn = pixels(Figure.of(keyed(key, marks=[arrow]), replace(SMALL, dpi=300)))
    for colour in [255, 0, 0], [0, 0, 255]:
        inked = (drawn == colour).all(axis=2)
        line = np.trim_zeros(inked[inked.sum(axis=1).argmax()])
        assert np.sum(line[1:] > line[:-1]) >= 2
        assert line.mean() > 0.5


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.TIFF"])
def test_pixels_are_saved_with_their_resolution_and_no_alpha(tmp_path: Path, name):
    save_figure(Figure.of(keyed(), Page(50.8, 50.8, 600)), tmp_path / name)
    with Pillow.open(tmp_path / name) as image:
        assert (image.mode, image.size) == ("RGB", (1200, 1200))
        assert image.info["dpi"] == pytest.approx((600, 600), abs=0.01)
        assert image.format == "PNG" or image.info["compression"] == "tiff_lzw"


@pytest.mark.skipif(not shutil.which("gs"), reason="needs Ghostscript")
@pytest.mark.parametrize("count", [20, 60_000])
def test_eps_looks_like_png_although_it_has_no_transparency(count):
    x, y = np.array([[0, 0.6, 0.6, 0], [0, 0, 0.6, 0.6]])
    dots = Points(*np.random.default_rng(0).uniform(0.1, 0.3, (2, count)), [Marker(3)])
    line = Line(np.array([0.0, 1]), np.full(2, 0.5), Tone.TEXT, width=12)
    marks = [line, Area(x, y, 0, 0.2), Area(x + 0.3, y + 0.3, 2, 0.2), dots]
    figure = Figure.of(Chart("", HIDDEN, HIDDEN, marks), Page(76.2, 76.2, 72))
    command = ["gs", "-q", "-dSAFER", "-dEPSCrop", "-sDEVICE=png16m", "-r72", "-o", "-", "-"]
    shown = subprocess.run(command, input=render(figure, "eps").data, capture_output=True)
    eps = np.array(Pillow.open(io.BytesIO(shown.stdout)), int)[-216:, :216]
    assert np.mean(np.abs(eps - pixels(figure)).max(axis=2) > 12) < 0.06
    assert eps[108, 30].max() < 100


def test_fonts_are_embedded_as_truetype_and_a_missing_one_is_named():
    def fonts(family):
        picture = render(Figure.of(keyed(), SMALL, Style(font=family)), "pdf")
        used = PdfReader(io.BytesIO(picture.data)).pages[0]["/Resources"]["/Font"].values()
        inner = [font.get_object()["/DescendantFonts"][0].get_object() for font in used]
        assert all("/FontFile2" in font["/FontDescriptor"] for font in inner)
        return [font["/BaseFont"].partition("+")[2] for font in inner], picture.notes

    assert fonts("dejavu serif") == (["DejaVuSerif"], [])
    used, [note] = fonts("No Such Face")
    assert used == fonts(None)[0]
    assert "No Such Face" in note.text
