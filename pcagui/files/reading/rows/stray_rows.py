"""Judge the rows of a table's body that may not be data."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcagui.core.basics import Indices
from pcagui.files.reading.structure.layout import Layout
from pcagui.files.reading.structure.records import Record
from pcagui.files.reading.values.numbers import WITH_UNIT, Kind
from pcagui.text.notes import InputError, Note
from pcagui.text.old_wording import counted, numbered, quoted

PROSE = re.compile(r"[*†©(]|(source|note|quelle|注)\w*\b|.*\w[:：](\s|$)", re.IGNORECASE)
SKIPPED = {
    "footer": "below the table",
    "comment": "as a comment or a heading",
    "header": "as a repeat of the header",
}


@dataclass(frozen=True)
class Verdict:
    dropped: list[int]
    """The lines that are not data."""
    notes: list[Note]


def judge_odd_rows(
    odd: Sequence[Record], lines: Indices, layout: Layout, noun: str, ends_file: bool = True
) -> Verdict:
    """Sort `odd` records into data and the rest, or refuse a ragged one. `lines` has all rows."""
    blank = [record.line for record in odd if not record.filled]
    odd = [record for record in odd if record.filled]
    lines = lines[~np.isin(lines, blank)]
    footer = _footer_start(odd, lines, layout) if ends_file else len(odd)
    kinds: dict[str, list[Record]] = defaultdict(list)
    for place, record in enumerate(odd):
        kind = "footer" if place >= footer else _judge(record, lines, layout, noun)
        kinds[kind].append(record)

    def where(kind: str) -> str:
        return numbered(noun, [record.line for record in kinds[kind]])

    notes = [
        Note(f"Skipped {where(kind)} {reason}: {quoted(kinds[kind][0].text)}.")
        for kind, reason in SKIPPED.items()
        if kinds[kind]
    ]
    if kinds["short"]:
        notes.append(Note(f"The last cells are absent on {where('short')}, and were left empty."))
    if kinds["heading"]:
        text = f"There is only a name on {where('heading')}: {quoted(kinds['heading'][0].text)}."
        notes.append(Note(f"{text} If it is no sample, --missing drop leaves it out.", doubt=True))
    return Verdict(blank + [record.line for kind in SKIPPED for record in kinds[kind]], notes)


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


def _judge(record: Record, lines: Indices, layout: Layout, noun: str) -> str:
    shape = layout.shape
    numbers, words = shape.tally(record)
    filled = list(filter(None, record.cells))
    if any(filled == list(filter(None, header.cells)) for header in layout.header):
        return "header"
    lone_words = len(filled) == 1 and shape.notation.kind(filled[0]) is Kind.TEXT
    if shape.is_comment(record) or (lone_words and len(record.cells) == 1 < shape.width):
        return "comment"
    all_words = not numbers and words > 2 and shape.fills_half(record) and record.line > lines[0]
    apart = all_words or _after_gap(record, lines)
    if words > max(numbers, 1) and len(set(filled)) == len(filled) and apart:
        raise InputError(
            f"A second table seems to start on {noun} {record.line}: {quoted(record.text)}. "
            f"Remove it, or read it alone with --skip-rows {record.line - 1}."
        )
    if len(record.cells) >= shape.width >= record.filled:
        return "heading" if lone_words and not words else "data"
    if shape.fits(record) and not words:
        return "short"
    at_top = record.line == lines[0] and not layout.header
    cut_off = record.line == lines[-1] and len(record.cells) < shape.width
    raise InputError(
        f"{noun.capitalize()} {record.line} has {counted(len(record.cells), 'cell')} where the "
        f"table has {shape.width}: {quoted(record.text)}."
        + (" The file may be truncated." if cut_off else "")
        + (f" If it is a title, use --skip-rows {record.line}." if at_top else "")
    )
