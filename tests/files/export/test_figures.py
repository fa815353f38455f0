import base64
import io
import re
import sys
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from chart_texts import example_study, own_names
from PIL import Image, ImageColor
from pseudo import pseudo_language, untranslated
from pypdf import PdfReader
from samples import dataset_of
from studies import ODD_NAMES, study_of, write_table

from pcagui.charts.catalogue import BASIC_CHARTS, CHARTS
from pcagui.charts.marks.chart import Axis, Chart, Marker, Points
from pcagui.charts.marks.figure import Figure
from pcagui.charts.marks.page import Page
from pcagui.charts.marks.palette import LIGHT
from pcagui.core.basics import silent
from pcagui.core.scaling import Scale
from pcagui.data.origin import Origin
from pcagui.data.read_options import ReadOptions
from pcagui.data.row_set import Rows
from pcagui.files.export.figures.rendering import render
from pcagui.files.export.report import report_html
from pcagui.study.cut import Cut
from pcagui.study.fit import run_fit
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.study import Study
from pcagui.study.style import Style
from pcagui.study.view import View

FILE = "&lt;t&gt;.csv" if sys.platform == "win32" else "<t>.csv"  # Windows forbids < in a name.


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = write_table(tmp_path_factory.mktemp("figures") / FILE)
    recipe = Recipe(Scale.UNIT, excluded=Rows.of([7]))
    view = View(colour="kind", evaluated="kind")
    return study_of(Origin(path, ReadOptions(na=("-200",))), recipe, Cut(2, frozenset([1])), view)


def svg_texts(data):
    return [each.text for each in ElementTree.fromstring(data).iterfind(".//{*}text")]


@pytest.mark.parametrize("name", BASIC_CHARTS)
def test_every_chart_is_drawn_with_its_titles_as_text(study, name):
    chart = CHARTS[name].make(study, silent)
    texts = " ".join(svg_texts(render(Figure.of(chart, Page()), "svg").data))
    assert all(str(title) in texts for title in (chart.title, chart.x.title, chart.y.title))


def test_names_come_out_as_typed_in_labels_and_legend(study):
    chart = CHARTS["biplot"].make(study, silent)
    texts = svg_texts(render(Figure.of(chart, Page()), "svg").data)
    assert all(texts.count(name) == 2 for name in ODD_NAMES)
    picture = render(Figure.of(chart, Page(85, 70)), "pdf")
    page = PdfReader(io.BytesIO(picture.data)).pages[0]
    assert float(page.mediabox.width) == pytest.approx(85 / 25.4 * 72, abs=0.01)
    assert all(name in page.extract_text() for name in ODD_NAMES[:-1])
    assert "温度" in page.extract_text() or "No font" in picture.notes[0].text
    assert not page.images


def cloud(x, y, aspect=None):
    return Chart(
        "\x01",
        Axis("", (-1, 9), ()),
        Axis("", (-1, 9), ()),
        [Points(x, y, [Marker(2)], size=8)],
        aspect=aspect,
    )


def inked(chart, tolerance=20):
    pixels = np.array(
        Image.open(io.BytesIO(render(Figure.of(chart, Page(200, 100, 100)), "png").data)), int
    )
    assert pixels.shape == (393, 787, 3)
    assert (pixels[0, 0] == 255).all()
    return np.argwhere(
        np.abs(pixels[..., :3] - ImageColor.getrgb(LIGHT.groups[2])).max(axis=2) < tolerance
    )


def test_a_square_stays_square_on_a_wide_page():
    height, width = np.ptp(inked(cloud(np.array([0.0, 8]), np.array([0.0, 8]), aspect=1)), axis=0)
    assert height > 250
    assert abs(height - width) <= 2


def test_only_a_very_large_cloud_is_an_image_and_its_outlier_shows():
    x, y = np.random.default_rng(0).random((2, 60_000))
    x[0] = y[0] = 8
    assert (
        len(
            PdfReader(io.BytesIO(render(Figure.of(cloud(x, y), Page()), "pdf").data))
            .pages[0]
            .images
        )
        == 1
    )
    assert inked(cloud(x, y), tolerance=170)[:, 1].max() > 650
    zoomed = replace(cloud(x, y), x=Axis("", (0, 0.01)))
    assert (
        ElementTree.fromstring(render(Figure.of(zoomed, Page()), "svg").data).find(".//{*}image")
        is None
    )


def test_the_style_sets_the_size_of_type(study):
    figure = Figure((CHARTS["scree"].make(study, silent),), Page(), Style(font_size=13))
    assert b"font-size: 13px" in render(figure, "svg").data


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.tags, self.sources = [], set(), []
        self.feed(html)

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]


def test_the_report_is_self_contained_and_says_what_was_done(study):
    page = Parsed(report_html(study))
    assert set(ODD_NAMES) | {f"PCA of {FILE}", "s0-7"} <= set(page.texts)
    assert not page.tags & {"b", "t", "script", "link"}
    figures = [
        base64.b64decode(each.removeprefix("data:image/svg+xml;base64,")) for each in page.sources
    ]
    assert len(figures) == 5
    assert "温度" in svg_texts(figures[2])
    methods = next(text for text in page.texts if text.startswith("Principal"))
    facts = (
        "29 observations of 6",
        "1 observation was excluded",
        "imputed by the mean",
        "unit variance",
        "n − 1",
        "PC2 was reversed",
        "2 components were retained",
    )
    assert [fact for fact in facts if fact not in methods] == []
    assert re.search(r"pcagui \d", methods)


@pytest.mark.parametrize("example", ["iris", "wine"])
def test_the_report_is_translated(example):
    study = example_study(example, Recipe(Scale.UNIT, excluded=Rows.of([7])), Cut(2))
    with pseudo_language():
        page = Parsed(re.sub("<style>.*</style>", "", report_html(study), flags=re.S))
        texts = list(page.texts)
        for source in page.sources:
            texts += svg_texts(base64.b64decode(source.partition(",")[2]))
        assert untranslated("\n".join(filter(None, texts)), own_names(study)) == []


def test_a_table_of_one_column_has_a_report_too():
    plan = Plan(dataset_of([[1], [2], [4]]))
    html = report_html(Study.of(plan, run_fit(plan.dataset, plan.recipe, (1.0,))))
    assert "1 component was retained (100.0% of the variance), the fewest that reach 95%" in html
    assert "of the variance.</p>" in html
    assert "needs two components" not in html
