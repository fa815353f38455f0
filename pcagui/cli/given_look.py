"""From the options of `fit` to a View and a Style, checked against the table."""

import re
from argparse import Namespace
from dataclasses import replace
from math import prod

from pcagui.cli.figure_options import pages_wanted
from pcagui.cli.setting_options import given_settings
from pcagui.data.dataset import Dataset, Role
from pcagui.data.search import rows_numbered
from pcagui.study.plan import Plan, natural_colour
from pcagui.study.style import Style
from pcagui.study.view import View
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted


def given_look(options: Namespace, table_name: str) -> tuple[View, Style]:
    """The options overrule a style file. Names are checked later, against the table."""
    view, style = View(), Style()
    if options.style:
        from pcagui.files.projects.style_file import read_style

        saved = read_style(options.style)
        view, style = View(**saved.view), saved.style_for(table_name)
    colours = dict(map(_group_colour, options.group_colour))
    style = replace(
        style,
        **given_settings(Style, options),
        group_colours=tuple((dict(style.group_colours) | colours).items()),
        group_order=tuple(dict.fromkeys([*colours, *style.group_order])),
    )
    pages = tuple(pages_wanted(options).values())
    view = replace(view, **given_settings(View, options))
    return replace(view, pages=pages, image_shape=options.image_shape), style


def with_names(plan: Plan, options: Namespace) -> Plan:
    """With the options that name a column, a group or a row of the table."""
    dataset, view, style = plan.dataset, plan.view, plan.style
    colour = natural_colour(dataset) if view.colour is None else view.colour
    if colour is not None:
        dataset.index(colour)  # It refuses a column that is not there.
    if view.row_order is not None:
        dataset.index(view.row_order)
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
