"""Work out a text table's layout from a sample of its lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from pcagui.data.read_options import GAPS, SPACES, ReadOptions
from pcagui.files.reading.cells import final_names
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.places import place_of, skipping_remedies
from pcagui.files.reading.size_limits import check_columns
from pcagui.files.reading.structure.begin_end_marks import begin_mark, find_end_mark
from pcagui.files.reading.structure.delimiters import SampleLines, find_delimiter, table_width
from pcagui.files.reading.structure.header import (
    NAME_DELIMITER,
    Head,
    column_names,
    find_head,
    head_like,
    header_mismatch,
    width_mismatch,
)
from pcagui.files.reading.structure.records import Record, to_width
from pcagui.files.reading.structure.row_shape import RowShape, find_shape, is_value
from pcagui.files.reading.values.numbers import Notation, is_number
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, numbered, paragraph, quoted

SAMPLE_LINES = 1000
SAMPLE_BYTES = 2**18
FEWEST_LINES = 12
SEP_LINE = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*\r?\n', re.IGNORECASE)
CHANGE_SKIPPED = remedy(message("Change"), skip_rows=None)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    shape: RowShape
    header: list[Record]
    """The header rows, each as wide as the table."""
    first_line: int
    """Where the data start."""
    sample: list[Record]
    """Some rows of data, each as wide as the table."""
    title_notes: tuple[Note, ...]
    header_notes: tuple[Note, ...]
    has_bounds: bool
    """Whether a mark began the table, so that another may end it."""

    @cached_property
    def names(self) -> list[str]:
        if not self.header:
            return [""] * self.shape.width
        return column_names([record.cells for record in self.header])

    @cached_property
    def final_names(self) -> list[str]:
        return final_names(self.names)


def find_layout(text: TextFile, options: ReadOptions) -> Layout:
    skipped = options.skip_rows or 0
    sample = _sample(text, skipped)
    delimiter = options.delimiter
    if declared := SEP_LINE.match(sample):
        delimiter = delimiter or (declared[1].decode() if declared[1].isascii() else None)
        sample = sample[declared.end() :]
        skipped = skipped + 1
    bound_notes = []
    if options.skip_rows is None and (begin := begin_mark(sample)):
        skipped += sample.count(b"\n", 0, begin.end())
        sample = _sample(text, skipped)
        sample = sample[: find_end_mark(sample)]
        bound_notes.append(_bound_note(begin[0].decode(), skipped, text.line_noun))
    lines = SampleLines(sample, skipped + 1)
    delimiter = delimiter or find_delimiter(lines)
    records = lines.records(delimiter)
    if not records:
        raise _empty_file(skipped, text.line_noun)

    _refuse_triangle(records)
    width = table_width(records)
    check_columns(width)
    if delimiter == SPACES:
        records = _mend_spaced_names(records, lines.records(GAPS), width)
    shape = find_shape(records, width, Notation(options.na, options.decimal))
    head = _head(records, shape, options, text.line_noun)
    body = records[head.body :]
    rows = _sample_rows(body, shape)
    width = max([width, *(record.filled for record in head.rows)])
    header = [_as_wide(record, rows, width, text.line_noun) for record in head.rows]
    return Layout(
        delimiter,
        replace(shape, width=width),
        header,
        body[0].line,
        [Record(line, cells + [""] * (width - len(cells))) for line, cells in rows],
        (*bound_notes, *_title_notes(records[: head.body - len(head.rows)], text.line_noun)),
        tuple(_header_notes(head, body[0].line, options, text.line_noun)),
        has_bounds=bool(bound_notes),
    )


def _sample(text: TextFile, skipped: int) -> bytes:
    lines: list[bytes] = []
    for chunk in text.chunks(SAMPLE_BYTES):
        fresh = chunk.split(b"\n")[:-1]
        lines += fresh[skipped:]
        skipped = max(0, skipped - len(fresh))
        rows = sum(bool(line.strip()) and not line.startswith(b"!") for line in lines)
        if len(lines) >= SAMPLE_LINES or rows >= FEWEST_LINES:
            break
    return b"\n".join([*lines[:SAMPLE_LINES], b""])


def _empty_file(skipped: int, noun: RowNoun) -> InputError:
    if not skipped:
        return InputError(message("The file is empty: there is no table in it."))
    return InputError(
        message(
            "The file is empty after {place}: there is no table in it.",
            place=place_of(noun, skipped),
        )
    )


def _bound_note(mark: str, line: int, noun: RowNoun) -> Note:
    return Note(
        message(
            "The table begins after {mark} on {place}. What stands above that, or after a mark "
            "for its end, was skipped.",
            mark=quoted(mark.strip().rstrip(",;")),
            place=place_of(noun, line),
        ),
        CHANGE_SKIPPED,
    )


def _refuse_triangle(records: Sequence[Record]) -> None:
    """Rows that each have one cell more, or fewer, than the last are no table of samples."""
    rows = [record for record in records[-200:] if any(map(is_number, record.cells[:50]))][1:]
    steps = {len(below.cells) - len(above.cells) for above, below in pairwise(rows)}
    if len(rows) > 2 and steps in ({1}, {-1}):
        raise InputError(
            message(
                "The rows form a triangle, as in half of a correlation or distance matrix. PCA "
                "needs the table that it was worked out from, with one row for each sample."
            )
        )


def _head(records: list[Record], shape: RowShape, options: ReadOptions, noun: RowNoun) -> Head:
    head = find_head(records, shape, options.header, at_top=options.skip_rows is not None)
    if options.header is None and not head.rows and head.body:
        head = _header_of_another_form(records, head, shape, noun)
    if options.header is None and options.like:
        head = head_like(options.like, records, head)
    return head


def _sample_rows(body: list[Record], shape: RowShape) -> list[Record]:
    if not body:
        raise InputError(message("The table has only a header, and no rows of data below it."))
    if shape.width == 1 and not shape.numeric and re.search(r"[0-9]\W.*\W[0-9]", body[-1].text):
        raise InputError(
            message(
                "No delimiter was found in {text}. Name the delimiter or, if each line is in "
                "quotes as a whole, remove those.",
                text=quoted(body[-1].text),
            ),
            NAME_DELIMITER,
        )
    full = [row for row in body if len(row.cells) == shape.width]
    return [row for row in full if any(map(is_value, row.cells))] or body


def _mend_spaced_names(spaced: list[Record], gapped: list[Record], width: int) -> list[Record]:
    """Names may hold single spaces where wider gaps part them, and # is no name."""
    fitting = {record.line: record for record in gapped if len(record.cells) == width}
    return [
        Record(line, [f"#{cells[1]}", *cells[2:]])
        if cells[0] == "#" and len(cells) == width + 1
        else fitting.get(line, Record(line, cells))
        for line, cells in spaced
    ]


def _header_of_another_form(
    records: list[Record], head: Head, shape: RowShape, noun: RowNoun
) -> Head:
    """The line over a table with no header may be one all the same, delimited in another way."""
    above, first = records[head.body - 1 : head.body + 1]
    names = re.split(r"[\s,;]+", " ".join(above.cells).strip("#%/ "))
    if first.line > above.line + 1 or any(is_number(n) or re.search("[:=]", n) for n in names):
        return head
    is_split = 2 * (shape.width - len(above.cells)) == len(shape.numeric) > 2
    rows = records[head.body : head.body + 20]
    if is_split and all(c.lstrip("-").isdigit() for row in rows for c in shape.judged(row)):
        advice = message(
            "If commas are both delimiter and decimal mark, save the file with semicolons. "
            "If that header is a title, skip it."
        )
        raise InputError(
            paragraph(
                width_mismatch(place_of(noun, above.line), len(above.cells), shape.width), advice
            ),
            *skipping_remedies(message("Skip the title"), noun, above.line),
        )
    is_header = len(names) == shape.width == len(set(names)) > 1
    return Head(head.body, [Record(above.line, names)]) if is_header else head


def _as_wide(record: Record, rows: Sequence[Record], width: int, noun: RowNoun) -> Record:
    line, cells = record
    if any(row.filled > len(cells) for row in rows):
        # R leaves out the cell over its row names, which are distinct, and never fractions.
        firsts = [row.cells[0] for row in rows]
        fractions = all(re.fullmatch(r"-?[0-9]*[.,][0-9]+|-?[0-9]+", cell) for cell in firsts)
        fractions &= not all(cell.isdigit() for cell in firsts)
        if len(cells) != width - 1 or fractions or len(set(firsts)) < 0.9 * len(firsts):
            raise header_mismatch(record, width, noun)
        return Record(line, ["", *cells])
    if record.filled > max(len(row.cells) for row in rows) + 1:
        raise header_mismatch(record, len(rows[0].cells), noun)
    return Record(line, to_width(cells, width))


def _title_notes(above: Sequence[Record], noun: RowNoun) -> Iterator[Note]:
    if above:
        yield Note(
            message(
                "Skipped {places} above the table: {text}.",
                places=numbered(noun, [record.line for record in above]),
                text=quoted(above[0].text),
            ),
            CHANGE_SKIPPED,
        )


def _header_notes(
    head: Head, first_line: int, options: ReadOptions, noun: RowNoun
) -> Iterator[Note]:
    if len(head.rows) > 1:
        yield Note(
            message(
                "The header takes {places}, so {text} was not read as data.",
                places=numbered(noun, [record.line for record in head.rows]),
                text=quoted(head.rows[-1].text),
            ),
            CHANGE_SKIPPED,
        )
    if options.header is None and head.numeric:
        yield Note(
            message(
                "The numbers on {place} look like column names, so they were read as the header.",
                place=place_of(noun, head.rows[0].line),
            ),
            remedy(message("Read them as data"), header=False),
        )
    if options.header is None and not head.rows:
        yield Note(
            message("No header was found, so the columns are called V1, V2 and so on."),
            remedy(
                message("Use {place} as the header", place=place_of(noun, first_line)), header=True
            ),
        )
