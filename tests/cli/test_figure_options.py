import json
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from shells import words_in
from studies import study_of

from pcagui.charts.pages import figure_of
from pcagui.cli import main
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.examples import EXAMPLES
from pcagui.files.export.figure_command import style_file_needed
from pcagui.files.export.figures.rendering import save_figure
from pcagui.files.export.scripts import fit_command
from pcagui.files.projects.project import open_project
from pcagui.files.projects.style_file import SavedStyle, read_style, save_style
from pcagui.study.composition import Composition, Slot
from pcagui.study.style import LegendPlace, Scheme, Shape, Style
from pcagui.study.view import Ellipses, Measure, View

IRIS = EXAMPLES["iris"].path
EVERY_PART = Style(
    Scheme.MUTED,
    font_size=8,
    point_size=5,
    opacity=0.5,
    legend=LegendPlace.RIGHT,
    group_colours=(("virginica", "#123456"),),
    group_shapes=(("setosa", Shape.STAR),),
    group_order=("versicolor",),
    names=(("setosa", "<b>$a_1$"), ("of another table", "x")),
    texts=(("axis:PC1", "Size ({share})"),),
    ranges=(("scores:x:PC1:fill:mean:none:", (-5, None)),),
    pins=(("scores:PC1:PC2:row 3", (2, 3)),),
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(options):
    try:
        return main(["fit", str(IRIS), *shlex.split(options)])
    except SystemExit as exit:
        return exit.code


def pdf_text(path):
    return " ".join(PdfReader(path).pages[0].extract_text().split())


def test_a_page_in_ones_own_colours_and_names():
    options = (
        "--group-colour 'virginica=#00ff00' --group-colour 'setosa=#ff00ff' --opacity 1 "
        "--rename setosa=a=b --rename 'petal length (cm)=Petal' --font-size 8 --scores s.csv "
        "--figure scores+loadings=f.pdf --figure scores+loadings=f.png --figure-size 170x80"
    )
    assert fit(options) == 0
    text = pdf_text("f.pdf")
    assert text.count("versicolor") == 1
    assert text.index("virginica") < text.index("a=b") < text.index("versicolor")
    assert "Petal" in text
    assert "petal length" not in text
    assert float(PdfReader("f.pdf").pages[0].mediabox.width) == pytest.approx(170 / 25.4 * 72)
    pixels = np.asarray(Image.open("f.png").convert("RGB"))
    green, pink = (np.argwhere(np.all(pixels == c, axis=2)) for c in ([0, 255, 0], [255, 0, 255]))
    assert np.median(pink[:, 1]) < np.median(green[:, 1]) < pixels.shape[1] / 2
    assert "setosa" in Path("s.csv").read_text("utf-8")


def test_each_chart_may_have_its_own_components_and_colour():
    assert fit("--figure 'scores:3,4@sepal width (cm)+loadings:2=f.pdf' --save p.pcagui") == 0
    text = pdf_text("f.pdf")
    assert all(part in text for part in ("PC3 (1.7%", "PC4 (0.5%", "PC2: "))
    assert "setosa" not in text
    (page,) = open_project(Path("p.pcagui")).view.pages
    assert page.slots[0] == Slot("scores", (2, 3), "sepal width (cm)")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--group-colour setosa=red", "“red” is not a colour"),
        ("--group-colour setosa", "VALUE=#RRGGBB"),
        ("--group-colour 'setoza=#112233'", "setoza"),
        ("--rename setoza=x", "setoza"),
        ("--rename setosa=", "OLD=NEW"),
        ("--font-size 0", "from 4 to 72"),
        ("--font-size nan", "from 4 to 72"),
        ("--opacity 2", "Opacity"),
        ("--ellipse-level 95", "0.999"),
        ("--shape 'sepal width (cm)'", "no label"),
        ("--colour-by cluster", "needs --clusters"),
        ("--colour-by q --method kernel", "has no Q residual"),
        ("--image-shape 2x3", "6 pixels"),
        ("--figure-size 10", "width"),
        ("--figure-size 100x0", "height"),
        ("--figure-columns 0", "columns"),
        ("--figure scores+=g.pdf", "NAME=FILE"),
        ("--figure scores:1=g.pdf", "number of components"),
        ("--figure scree+scores:1,9=g.pdf", "Chart B: These data have no PC9"),
        ("--figure scores@nothing=g.pdf", "nothing"),
        ("--figure " + "+".join(["scree"] * 7) + "=g.pdf", "at most 6"),
        ("--style absent.pcastyle", "absent.pcastyle"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(options, words, capsys, tmp_path):
    assert fit(f"--figure scores=f.pdf {options}") == 2
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no style file"),
        (b"\xff\xfe\x00", "no style file"),
        (b"[" * 100_000, "no style file"),
        (b" " * 5_000_000, "larger than"),
        ({"pcagui_style": 2, "new": 1}, "later version"),
        ({"style": {"font_sise": 9}}, "font_sise"),
        ({"style": {"font_size": 900}}, "from 4 to 72"),
        ({"style": {"group_colours": [["a", "url(x)"]]}}, "not a colour"),
        ({"style": {"ranges": [["a", [2, 1]]]}}, "lower number"),
        ({"view": {"colour": "a"}}, "colour"),
    ],
    ids=range(10),
)
def test_a_bad_style_file_is_named(content, words, capsys, tmp_path):
    if isinstance(content, dict):
        content = json.dumps({"pcagui_style": 1} | content).encode()
    (tmp_path / "mine.pcastyle").write_bytes(content)
    assert fit("--style mine.pcastyle --figure scores=f.pdf") == 2
    error = capsys.readouterr().err
    assert "mine.pcastyle" in error
    assert words in error


def test_a_style_file_holds_all_of_a_style(tmp_path):
    saved = SavedStyle.of(EVERY_PART, View(hulls=True, colour_by=Measure.Q, colour="x"))
    save_style(saved, tmp_path / "s")
    assert read_style(tmp_path / "s") == saved
    assert replace(saved, table="other.csv").style_for("iris.csv") == EVERY_PART.for_another_table()
    assert not EVERY_PART.for_another_table().texts
    assert saved.view == {"hulls": True, "colour_by": Measure.Q}


@pytest.mark.parametrize(
    "style",
    [
        Style(),
        Style(Scheme.GREY, font_size=8, group_colours=(("setosa", "#123456"),)),
        Style(group_colours=(("virginica", "#123456"),), names=(("species", "a=b"),)),
        EVERY_PART,
    ],
)
def test_the_copied_command_draws_the_same_page(style, tmp_path):
    slots = Slot("scores"), Slot("circle", (0, 2)), Slot("scores", colour="petal width (cm)")
    page = Composition(slots, 150, columns=3, dpi=300, captioned=False)
    view = View(colour="species", ellipses=Ellipses.MEAN, named_rows=Rows.of([2]), pages=(page,))
    study = study_of(Origin(IRIS), view=view)
    study = replace(study, plan=replace(study.plan, style=style))
    if file := style_file_needed(study):
        save_style(SavedStyle.of(style, view), tmp_path / file)
    assert main(words_in(fit_command(study).replace("figure.pdf", "figure.png"))[1:]) == 0
    save_figure(figure_of(study, page), tmp_path / "window.png")
    assert np.array_equal(Image.open("figure.png"), Image.open("window.png"))
