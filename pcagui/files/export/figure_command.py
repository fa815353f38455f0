"""The options of `pcagui fit` that give a study's style, and draw its open page."""

from pathlib import Path
from typing import Any

from pcagui.charts.catalogue import CHARTS
from pcagui.charts.pages import components_in
from pcagui.data.origin import STYLE_SUFFIX
from pcagui.data.search import as_ranges
from pcagui.data.settings import changed_options, changed_settings, words_of
from pcagui.files.projects.style_file import SavedStyle
from pcagui.study.composition import Slot
from pcagui.study.plan import natural_colour
from pcagui.study.study import Study
from pcagui.study.style import Style
from pcagui.study.view import View
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import quoted


def figure_options(study: Study) -> dict[str, Any]:
    view, style, dataset = study.view, study.plan.style, study.dataset
    options = changed_options(view)
    options.pop("evaluate", None)
    for option, name in ("colour", view.colour), ("shape", view.shape):
        is_usual = option == "colour" and name == natural_colour(dataset)
        if name is None or is_usual or dataset.columns[dataset.index(name)].made_here:
            options.pop(option, None)  # Groups that were named in the window are not in the file.
    if view.image_shape:
        options["image_shape"] = "x".join(map(str, view.image_shape))
    if named := view.named_rows.below(dataset.own_rows):
        options["name_rows"] = as_ranges(dataset, named)
    if file := style_file_needed(study):
        options["style"] = file
    else:
        options |= changed_options(style)
        options["group_colour"] = [f"{label}={colour}" for label, colour in style.group_colours]
        options["rename"] = [f"{real}={shown}" for real, shown in style.names]
    if view.pages and view.open_page.slots:
        options |= _page(study)
    return options


def style_file_needed(study: Study) -> str | None:
    """The name that the command reads the style from, if options alone cannot give all of it."""
    style, view = study.plan.style, study.view
    lacking = {name for name in changed_settings(style) if not words_of(Style, name).option}
    if view.pages:
        lacking |= {n for n in SavedStyle.of(style, view).view if not words_of(View, n).option}
    if _are_known(study) and _order_follows_colours(study):
        lacking -= {"group_colours", "group_order", "names"}
    return f"{Path(study.dataset.name).stem}-style{STYLE_SUFFIX}" if lacking else None


def _are_known(study: Study) -> bool:
    """The options refuse a name that the file lacks, as one from another table's style."""
    style, dataset = study.plan.style, study.dataset
    wanted = {name for name, _ in (*style.names, *style.group_colours)}
    wanted -= {column.name for column in dataset.columns if not column.made_here}
    for index in dataset.carried if wanted else ():
        if not dataset.columns[index].made_here:
            wanted -= set(dataset.categories(index).levels)
    return not wanted


def _order_follows_colours(study: Study) -> bool:
    """On the command line, the order of the colours is that of the legend."""
    style, dataset, colour = study.plan.style, study.dataset, study.view.colour
    coloured = tuple(label for label, _ in style.group_colours)
    if style.group_order or not coloured or colour is None:
        return style.group_order == coloured
    return tuple(dataset.categories(dataset.index(colour)).levels[: len(coloured)]) == coloured


def _page(study: Study) -> dict[str, Any]:
    page = study.view.open_page
    height = "" if page.height is None else f"x{page.height:g}"
    options = {
        "figure": "+".join(_slot(slot, study) for slot in page.slots) + "=figure.pdf",
        "figure_size": f"{page.width:g}{height}",
        "figure_columns": [page.columns] if page.columns else [],
    }
    parts = ("titles", page.titled), ("captions", page.captioned)
    return options | {name: False for name, is_wanted in parts if not is_wanted}


def _slot(slot: Slot, study: Study) -> str:
    text, view, dataset = slot.chart, study.view, study.dataset
    numbers = [index + 1 for index in components_in(slot, view)[: CHARTS[slot.chart].components]]
    if numbers not in ([], [1], [1, 2]):
        text += ":" + ",".join(map(str, numbers))
    if slot.colour is None:
        return text
    if set(slot.colour) & set("+=") or dataset.columns[dataset.index(slot.colour)].made_here:
        problem = message(
            "No command can colour one chart by {column}.", column=quoted(slot.colour)
        )
        raise InputError(problem)
    return f"{text}@{slot.colour}"
