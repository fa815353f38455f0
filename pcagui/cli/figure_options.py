"""The options of `fit` that say which figures to draw, and how they look."""

import re
from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from pcagui.charts.marks.page import Page
from pcagui.cli.setting_options import AddOption, add_settings, file_path, whole_number
from pcagui.files.export.figures.formats import FORMATS, format_of
from pcagui.study.composition import Composition, Slot
from pcagui.study.style import Style
from pcagui.study.view import View
from pcagui.text.message import tr

if TYPE_CHECKING:
    from pcagui.charts.chart_kind import ChartKind

SLOT = re.compile(r"([^:@]+)(?::([1-9][0-9]{0,5})(?:,([1-9][0-9]{0,5}))?)?(?:@(.+))?")
"""As in scores:3,4@batch."""


class _ChartNames:
    """argparse puts it into words only for `--help`, so most runs never import the charts."""

    def __str__(self) -> str:
        return ", ".join(_charts())


def _charts() -> "dict[str, ChartKind]":
    from pcagui.charts.catalogue import CHARTS

    return CHARTS


def add_figure_options(add: AddOption) -> None:
    meaning = tr(
        "Draw as {formats}: {names}. Several joined by + share a page",
        formats=", ".join(FORMATS).upper(),
        names="%(charts)s",
    )
    option = add(
        "--figure", type=_figure, action="append", default=[], metavar="NAME=F", help=meaning
    )
    vars(option)["charts"] = _ChartNames()
    meaning = tr("The whole page, in mm (default: 160x120; 170 wide for several charts)")
    add("--figure-size", type=_size, metavar="WxH", help=meaning)
    add("--figure-columns", type=whole_number, metavar="N", help=tr("Charts side by side"))
    meaning = tr("Of a PNG or a TIFF (default: 300)")
    add("--dpi", type=whole_number, default=300, metavar="N", help=meaning)
    add("--no-titles", action="store_true", help=tr("Leave out the charts’ titles"))
    add("--no-captions", action="store_true", help=tr("Leave out their captions"))
    add_settings(add, View)
    meaning = tr("Name these rows in the plots, such as 3,10-12")
    add("--name-rows", default="", metavar="LIST", help=meaning)
    meaning = tr("Show the columns as the pixels of an image")
    add("--image-shape", type=_image_shape, metavar="HxW", help=meaning)
    meaning = tr("A style that was saved from the window")
    add("--style", type=file_path, metavar="FILE", help=meaning)
    add_settings(add, Style)
    meaning = tr("A group’s colour. The legend follows the order of these")
    add("--group-colour", action="append", default=[], metavar="VALUE=#RRGGBB", help=meaning)
    meaning = tr("How a column or a group is shown in figures and the report")
    add("--rename", action="append", default=[], metavar="OLD=NEW", help=meaning)


def pages_wanted(options: Namespace) -> dict[Path, Composition]:
    """It refuses what cannot be drawn, before any work is done."""
    pages = {}
    for slots, path in options.figure:
        format_of(path)
        usual = (Page.width, Page.height) if len(slots) == 1 else (Composition.width, None)
        width, height = options.figure_size or usual
        titled, captioned = not options.no_titles, not options.no_captions
        pages[path] = Composition(
            slots, width, height, options.figure_columns, options.dpi, titled, captioned
        )
    width, height = options.figure_size or (Page.width, None)
    Page(width, Page.height if height is None else height, options.dpi).check()
    return pages


def _figure(text: str) -> tuple[tuple[Slot, ...], Path]:
    names, _, file = text.partition("=")
    found = [SLOT.fullmatch(name) for name in names.split("+")]
    slots = tuple(_slot(*match.groups()) for match in found if match and match[1] in _charts())
    if len(slots) < len(found) or not file:
        known = ", ".join(_charts())
        raise ArgumentTypeError(
            tr("{text} is not NAME=FILE, with one of: {names}", text=repr(text), names=known)
        )
    return slots, file_path(file)


def _slot(chart: str, first: str | None, second: str | None, colour: str | None) -> Slot:
    numbers = [int(number) - 1 for number in (first, second) if number]
    if numbers and len(numbers) != _charts()[chart].components:
        raise ArgumentTypeError(
            tr(
                "The number of components to give for {chart} is {wanted}.",
                chart=chart,
                wanted=_charts()[chart].components,
            )
        )
    return Slot(chart, (numbers[0], numbers[-1]) if numbers else None, colour)


def _image_shape(text: str) -> tuple[int, int]:
    height, _, width = text.lower().partition("x")
    return whole_number(height), whole_number(width)


def _size(text: str) -> tuple[float, float | None]:
    """A width alone leaves the height to suit the charts."""
    width, has_height, height = text.lower().partition("x")
    try:
        return float(width), float(height) if has_height else None
    except ValueError:
        raise ArgumentTypeError(tr("{text} is not a size such as 85x70", text=repr(text))) from None
