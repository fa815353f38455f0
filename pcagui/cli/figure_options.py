"""The options of `fit` that say which figures to draw, and how they look."""

import re
from argparse import ArgumentTypeError, Namespace
from dataclasses import replace
from math import prod
from pathlib import Path

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.marks.page import Page
from pcagui.cli.setting_options import AddOption, add_settings, given_settings, whole_number
from pcagui.data.dataset import Dataset, Role
from pcagui.data.search import rows_numbered
from pcagui.files.export.figures.formats import FORMATS, format_of
from pcagui.study.composition import MOST_CHARTS, Composition, Slot
from pcagui.study.plan import Plan, natural_colour
from pcagui.study.style import Style
from pcagui.study.view import View
from pcagui.text.message import message, tr
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted

SLOT = re.compile(r"([^:@]+)(?::([1-9][0-9]{0,5})(?:,([1-9][0-9]{0,5}))?)?(?:@(.+))?")
"""As in scores:3,4@batch."""


def add_figure_options(add: AddOption) -> None:
    meaning = tr(
        "Draw as {formats}: {names}. Several joined by + share a page",
        formats=", ".join(FORMATS).upper(),
        names=", ".join(CHARTS),
    )
    add("--figure", type=_figure, action="append", default=[], metavar="NAME=F", help=meaning)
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
    add("--style", type=Path, metavar="FILE", help=tr("A style that was saved from the window"))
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


def given_look(options: Namespace) -> tuple[View, Style]:
    """The options overrule a style file. Names are checked later, against the table."""
    view, style = View(), Style()
    if options.style:
        from pcagui.files.projects.style_file import read_style

        saved = read_style(options.style.expanduser())
        view, style = View(**saved.view), saved.style_for(options.file.name)
    colours = dict(map(_group_colour, options.group_colour))
    style = replace(
        style,
        **given_settings(Style, options),
        group_colours=tuple((dict(style.group_colours) | colours).items()),
        group_order=tuple(dict.fromkeys([*colours, *style.group_order])),
    )
    pages = tuple(pages_wanted(options).values())
    return replace(
        view, **given_settings(View, options), pages=pages, image_shape=options.image_shape
    ), style


def with_names(plan: Plan, options: Namespace) -> Plan:
    """With the options that name a column, a group or a row of the table."""
    dataset, view, style = plan.dataset, plan.view, plan.style
    colour = natural_colour(dataset) if view.colour is None else view.colour
    if colour is not None:
        dataset.index(colour)  # It refuses a column that is not there.
    if view.shape is not None and dataset.columns[dataset.index(view.shape)].role is not Role.LABEL:
        raise InputError(
            message("{column} is no label, so it gives no shapes.", column=quoted(view.shape))
        )
    if view.image_shape and prod(view.image_shape) != len(dataset.analysed):
        problem = message(
            "An image of this shape has {pixels:,} pixels, but {columns:,} columns are analysed.",
            pixels=prod(view.image_shape),
            columns=len(dataset.analysed),
        )
        raise InputError(problem)
    view = replace(view, colour=colour, named_rows=rows_numbered(dataset, options.name_rows))
    is_shown = options.figure or options.report or options.save
    if is_shown and (options.group_colour or options.rename):
        groups = _groups(dataset)
        for label, _ in map(_group_colour, options.group_colour):
            if label not in groups:
                raise InputError(message("No label has the value {value}.", value=quoted(label)))
        known = groups | {column.name for column in dataset.columns}
        names = dict(style.names) | dict(_renaming(text, known) for text in options.rename)
        style = replace(style, names=tuple(names.items()))
    return replace(plan, view=view, style=style)


def _groups(dataset: Dataset) -> set[str]:
    return {level for index in dataset.carried for level in dataset.categories(index).levels}


def _group_colour(text: str) -> tuple[str, str]:
    label, is_pair, colour = text.rpartition("=")
    if not is_pair:
        raise InputError(message("{text} is not VALUE=#RRGGBB.", text=quoted(text)))
    return label, colour


def _renaming(text: str, known: set[str]) -> tuple[str, str]:
    """Either name may hold an equals sign, so the longest old name that is known wins."""
    for sign in reversed(list(re.finditer("=", text))):
        old, new = text[: sign.start()], text[sign.end() :]
        if old in known and new:
            return old, new
    raise InputError(
        message("{text} is not OLD=NEW, with the name of a column or a group.", text=quoted(text))
    )


def _figure(text: str) -> tuple[tuple[Slot, ...], Path]:
    names, _, file = text.partition("=")
    found = [SLOT.fullmatch(name) for name in names.split("+")]
    slots = tuple(_slot(*match.groups()) for match in found if match and match[1] in CHARTS)
    if len(slots) < len(found) or not file:
        known = ", ".join(CHARTS)
        raise ArgumentTypeError(
            tr("{text} is not NAME=FILE, with one of: {names}", text=repr(text), names=known)
        )
    if len(slots) > MOST_CHARTS:
        raise ArgumentTypeError(tr("A page holds at most {most} charts.", most=MOST_CHARTS))
    return slots, Path(file).expanduser()


def _slot(chart: str, first: str | None, second: str | None, colour: str | None) -> Slot:
    numbers = [int(number) - 1 for number in (first, second) if number]
    if numbers and len(numbers) != CHARTS[chart].components:
        raise ArgumentTypeError(
            tr(
                "The number of components to give for {chart} is {wanted}.",
                chart=chart,
                wanted=CHARTS[chart].components,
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
