"""Judge the rows of a table's body that may not be data."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from pcagui.core.basics import Indices
from pcagui.files.reading.places import opening_place, place_of, skipping_remedies
from pcagui.files.reading.structure.layout import Layout
from pcagui.files.reading.structure.records import Record
from pcagui.files.reading.values.numbers import WITH_UNIT, Kind
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, numbered, paragraph, quoted

PROSE = re.compile(r"[*†©(]|(source|note|quelle|注)\w*\b|.*\w[:：](\s|$)", re.IGNORECASE)


class RowKind(Enum):
    DATA = auto()
    SHORT = auto()
    """Data whose last cells are absent."""
    NAME_ONLY = auto()
    FOOTER = auto()
    COMMENT = auto()
    REPEATED_HEADER = auto()


SKIPPED = RowKind.FOOTER, RowKind.COMMENT, RowKind.REPEATED_HEADER


@dataclass(frozen=True)
class Verdict:
    dropped: list[int]
    """The lines that are not data."""
    notes: list[Note]


def judge_odd_rows(
    odd: Sequence[Record], lines: Indices, layout: Layout, noun: RowNoun, ends_file: bool = True
) -> Verdict:
    """Sort `odd` records into data and the rest, or refuse a ragged one. `lines` has all rows."""
    blank = [record.line for record in odd if not record.filled]
    odd = [record for record in odd if record.filled]
    lines = lines[~np.isin(lines, blank)]
    footer = _footer_start(odd, lines, layout) if ends_file else len(odd)
    kinds: dict[RowKind, list[Record]] = defaultdict(list)
    for index, record in enumerate(odd):
        kind = RowKind.FOOTER if index >= footer else _judge(record, lines, layout, noun)
        kinds[kind].append(record)
    skipped = [record.line for kind in SKIPPED for record in kinds[kind]]
    told = (*SKIPPED, RowKind.SHORT, RowKind.NAME_ONLY)
    return Verdict(
        blank + skipped, [_note(kind, kinds[kind], noun) for kind in told if kinds[kind]]
    )


def _note(kind: RowKind, records: Sequence[Record], noun: RowNoun) -> Note:
    places = numbered(noun, [record.line for record in records])
    text = quoted(records[0].text)
    match kind:
        case RowKind.FOOTER:
            said = message("Skipped {places} below the table: {text}.", places=places, text=text)
        case RowKind.COMMENT:
            said = message(
                "Skipped {places} as a comment or a heading: {text}.", places=places, text=text
            )
        case RowKind.REPEATED_HEADER:
            said = message(
                "Skipped {places} as a repeat of the header: {text}.", places=places, text=text
            )
        case RowKind.SHORT:
            said = message(
                "The last cells are absent on {places}, and were left empty.", places=places
            )
        case _:
            said = message(
                "There is only a name on {places}: {text}. If it is no sample, dropping the rows "
                "with gaps leaves it out.",
                places=places,
                text=text,
            )
            return Note(said, remedy(message("Drop rows with gaps"), missing="drop"), doubt=True)
    return Note(said)


def _after_gap(record: Record, lines: Indices) -> bool:
    row = int(np.searchsorted(lines, record.line))
    return row > 0 and record.line > lines[row - 1] + 1


def _footer_start(odd: Sequence[Record], lines: Indices, layout: Layout) -> int:
    """The place in `odd` from which all is notes, down to the end of the file."""
    start = len(odd)
    while start and odd[start - 1].line == lines[start - 1 - len(odd)]:
        start -= 1
    for place, record in enumerate(odd[start:], start):
        shape = layout.shape
        numbers, words = shape.tally(record)
        spells_gaps = any(c and shape.notation.kind(c) is Kind.MISSING for c in record.cells)
        measures = sum(bool(WITH_UNIT.fullmatch(cell)) for cell in shape.labels(record)[:20])
        has_data = numbers >= max(words, 1) or ((spells_gaps or measures > 0) and not words)
        is_row = shape.fits(record) and has_data
        apart = _after_gap(record, lines) and not (numbers > words and shape.fills_half(record))
        if PROSE.match(record.cells[0]) or (not is_row and (apart or words >= numbers)):
            return place
    return len(odd)


def _judge(record: Record, lines: Indices, layout: Layout, noun: RowNoun) -> RowKind:
    shape = layout.shape
    numbers, words = shape.tally(record)
    filled = list(filter(None, record.cells))
    if any(filled == list(filter(None, header.cells)) for header in layout.header):
        return RowKind.REPEATED_HEADER
    lone_words = len(filled) == 1 and shape.notation.kind(filled[0]) is Kind.TEXT
    if shape.is_comment(record) or (lone_words and len(record.cells) == 1 < shape.width):
        return RowKind.COMMENT
    all_words = not numbers and words > 2 and shape.fills_half(record) and record.line > lines[0]
    apart = all_words or _after_gap(record, lines)
    if words > max(numbers, 1) and len(set(filled)) == len(filled) and apart:
        raise InputError(
            message(
                "A second table seems to start on {place}: {text}. Remove it, or read it alone.",
                place=place_of(noun, record.line),
                text=quoted(record.text),
            ),
            *skipping_remedies(message("Read the second table"), noun, record.line - 1),
        )
    if len(record.cells) >= shape.width >= record.filled:
        return RowKind.NAME_ONLY if lone_words and not words else RowKind.DATA
    if shape.fits(record) and not words:
        return RowKind.SHORT
    raise _wrong_width(record, lines, layout, noun)


def _wrong_width(record: Record, lines: Indices, layout: Layout, noun: RowNoun) -> InputError:
    width = layout.shape.width
    parts = [
        plural(
            "{place} has {count:,} cell where the table has {width}: {text}.",
            "{place} has {count:,} cells where the table has {width}: {text}.",
            len(record.cells),
            place=opening_place(noun, record.line),
            width=width,
            text=quoted(record.text),
        )
    ]
    remedies = []
    if record.line == lines[-1] and len(record.cells) < width:
        parts.append(message("The file may be truncated."))
    if record.line == lines[0] and not layout.header:
        parts.append(message("If it is a title, skip it."))
        remedies = skipping_remedies(message("Skip the title"), noun, record.line)
    return InputError(paragraph(*parts), *remedies)
