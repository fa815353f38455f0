"""Put parts with the same columns beneath each other.

Their cells are stacked before any text is read as numbers, so that worded answers are scored, and
roles guessed, just as if they were one file.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import polars as pl

from pcagui.data.conventions import Conventions
from pcagui.data.dataset import Categories, Column, Dataset, Role, Strays, number_text
from pcagui.data.read_options import ReadOptions, widening_text
from pcagui.data.roles import guess_roles
from pcagui.data.table_shapes import with_long_form_marked
from pcagui.files.reading.building import named_columns, without_spacers
from pcagui.files.reading.cells import STRAYS_NAMED, Cells, ValueLabels, final_names
from pcagui.files.reading.several.part import (
    FILE_COLUMN,
    Part,
    differing_columns,
    differing_units,
    gathered_notes,
    misfit,
)
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import paragraph, quoted

Places = dict[str, int]
"""Where a part has each column, by name."""
EITHER_MARK = r"^\W*[1-9][0-9]{0,2}[.,][0-9]{3}([^0-9.,]|$)"
JOIN = message("If one has labels for the other, open the other alone, and then join them.")


def stacked_table(name: str, parts: list[Part], options: ReadOptions) -> Dataset:
    cells = _stacked(parts, _matched(parts))
    unguessed = without_spacers(named_columns(name, cells, options), options)
    sizes = [len(part.cells.numbers) for part in parts]
    dataset = _with_restarting_index(guess_roles(unguessed), unguessed.take(slice(sizes[0])))

    files = Categories(np.repeat(np.arange(len(parts)), sizes), [part.name for part in parts])
    dataset = with_file_column(dataset, FILE_COLUMN, files)
    text = plural(
        "Read {count:,} file. The label {name} names it.",
        "Put the rows of {count:,} files beneath each other. The label {name} says which file "
        "each is from.",
        len(parts),
        name=quoted(dataset.columns[-1].name),
    )
    offers = [] if options.widen or options.like else _axis_notes(dataset, sizes)
    notes = Note(text), *offers, *dataset.reading_notes
    return with_long_form_marked(replace(dataset, reading_notes=notes))


def with_file_column(dataset: Dataset, name: str, files: Categories) -> Dataset:
    """With a last label that says which file each row is from."""
    label = Column(name, Role.LABEL, numeric=False, text=files, unnamed=not dataset.has_header)
    dataset = dataset.with_columns([label], np.full((len(dataset), 1), np.nan))
    return replace(dataset, file_column=dataset.columns[-1].name)


def _axis_notes(dataset: Dataset, sizes: list[int]) -> list[Note]:
    """A spectrum may have a further column, such as its error, and so be taken for a part."""
    if len(sizes) < 2 or len(set(sizes)) > 1 or len(dataset.analysed) < 2 or dataset.analysed[0]:
        return []
    axes = dataset.numbers[:, 0].reshape(len(sizes), -1)
    if not np.all(axes == axes[0]) or len(np.unique(axes[0])) < max(3, sizes[0]):
        return []
    axis, values = dataset.feature_names[:2]
    text = message(
        "Every file has the same {axis}, as spectra do. Widening gives a row for each file, from "
        "its {values}.",
        axis=quoted(axis),
        values=quoted(values),
    )
    widen = widening_text([dataset.columns[-1].name, axis, values])
    return [Note(text, remedy(message("Widen it"), widen=widen))]


def columns_of_mixed_kind(parts: list[Part]) -> list[str]:
    """Those that are text in one part and numbers in another."""
    places = _matched(parts)
    as_text = Counter(
        name
        for part, place in zip(parts, places, strict=True)
        for name, index in place.items()
        if index in part.cells.texts
    )
    return [name for name, count in as_text.items() if count < len(parts)]


def _matched(parts: list[Part]) -> list[Places]:
    """The columns that most files have are the right ones, so the odd file is the one named."""
    places = [_places(part.cells) for part in parts]
    if not any(any(part.cells.names) for part in parts):
        # Columns go by position, so one that is empty in only some parts counts.
        used = {name for place in places for name in place}
        every = (enumerate(final_names(part.cells.names)) for part in parts)
        places = [{name: index for index, name in each if name in used} for each in every]
    usual = Counter(map(frozenset, places)).most_common(1)[0][0]
    odd = [index for index, place in enumerate(places) if place.keys() != usual]
    if odd:
        model = next(place for place in places if place.keys() == usual)
        lacking = [name for name in model if name not in places[odd[0]]]
        extra = [name for name in places[odd[0]] if name not in model]
        reason = paragraph(differing_columns(lacking, extra), JOIN if len(parts) == 2 else None)
        raise misfit([parts[index].name for index in odd], reason)
    return places


def _places(cells: Cells) -> Places:
    """A column with neither a name nor a value is a stray delimiter."""

    def has_values(index: int) -> bool:
        if index in cells.texts:
            return bool((cells.texts[index].str.strip_chars() != "").any())
        return index in cells.strays or not np.isnan(cells.numbers[:, index]).all()

    names = enumerate(final_names(cells.names))
    return {name: index for index, name in names if cells.names[index] or has_values(index)}


def _stacked(parts: list[Part], places: list[Places]) -> Cells:
    names = list(places[0])
    first = parts[0].cells
    starts = np.cumsum([0, *(len(part.cells.numbers) for part in parts)]).tolist()
    whole = Cells(
        [name if first.names[index] else "" for name, index in places[0].items()],
        np.empty((len(names), starts[-1])).T,
        lines=np.concatenate([_lines(part.cells) for part in parts]),
        line_noun=first.line_noun,
        conventions=_conventions(parts),
        notes=list(gathered_notes((p.name, note) for p in parts for note in p.cells.notes)),
    )
    worded = set[int]()
    for part, place, start in zip(parts, places, starts, strict=False):
        cells = part.cells
        order = [place[name] for name in names]
        whole.numbers[start : start + len(cells.numbers)] = cells.numbers[:, order]
        whole.file_columns |= cells.file_columns
        for index, own in enumerate(order):
            if own in cells.texts:
                worded.add(index)
            if own in cells.categorical:
                whole.categorical.add(index)
            if own in cells.strays:
                whole.strays[index] = _added(whole.strays.get(index), cells.strays[own], start)
            if labels := cells.value_labels.get(own):
                known = whole.value_labels.get(index, labels)
                whole.value_labels[index] = _merged(known, labels, names[index], part)
    for index in sorted(worded):
        pairs = zip(parts, places, strict=True)
        whole.texts[index] = pl.concat(
            _texts(part, place[names[index]], whole.conventions.decimal) for part, place in pairs
        )
    return whole


def _lines(cells: Cells) -> np.ndarray:
    return np.arange(1, len(cells.numbers) + 1) if cells.lines is None else cells.lines


def _texts(part: Part, index: int, decimal: str) -> pl.Series:
    """They will be read with this decimal mark, whatever the part's own."""
    cells = part.cells
    series = cells.as_text(index, decimal)
    if index not in cells.texts:
        return series
    differs = cells.conventions.marks_seen and cells.conventions.decimal != decimal
    if differs and len(doubtful := series.filter(series.str.contains(EITHER_MARK))):
        reason = message(
            "It has another decimal mark, which leaves {cell} in doubt.", cell=quoted(doubtful[0])
        )
        raise misfit([part.name], reason)
    return series


def _added(before: Strays | None, more: Strays, start: int) -> Strays:
    before = before or Strays(0, ())
    moved = ((start + row, text) for row, text in more.first)
    return Strays(before.count + more.count, (*before.first, *moved)[:STRAYS_NAMED])


def _merged(known: ValueLabels, more: ValueLabels, name: str, part: Part) -> ValueLabels:
    for code, text in more.labels.items():
        if known.labels.get(code, text).casefold() != text.casefold():
            reason = message(
                "In its {name}, {code} means {meaning}, and not {usual}.",
                name=quoted(name),
                code=number_text(code),
                meaning=quoted(text),
                usual=quoted(known.labels[code]),
            )
            raise misfit([part.name], reason)
    return replace(known, labels=dict(sorted({**more.labels, **known.labels}.items())))


def _conventions(parts: list[Part]) -> Conventions:
    """Those of the first part that shows a decimal mark."""
    units: dict[str, dict[str, str]] = defaultdict(dict)
    for part in parts:
        for name, unit in part.cells.conventions.units.items():
            units[name].setdefault(unit, part.name)
    for name, files in units.items():
        if len(files) > 1:
            raise InputError(differing_units(name, files))
    every = [part.cells.conventions for part in parts]
    telling = next((each for each in every if each.marks_seen), every[0])
    return replace(telling, units={name: next(iter(files)) for name, files in units.items()})


def _with_restarting_index(dataset: Dataset, first_part: Dataset) -> Dataset:
    """A running index that starts again in each file is still no measurement."""
    if len(first_part) < 2:
        return dataset
    alone = guess_roles(first_part).columns
    columns = (
        replace(column, role=Role.LABEL, guess="id")
        if there.guess == "index" and column.role is Role.ANALYSED
        else column
        for column, there in zip(dataset.columns, alone, strict=True)
    )
    return replace(dataset, columns=tuple(columns))
