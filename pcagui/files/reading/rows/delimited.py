"""Read delimited text: layout, decimal mark, body, then what is not data."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from pcagui.core.basics import Indices, Progress, silent
from pcagui.data.dataset import Role, Strays
from pcagui.data.read_options import ReadOptions, widening_names
from pcagui.data.roles import may_name_a_label, names_a_label_or_id
from pcagui.files.reading.cells import STRAYS_NAMED, Cells, marked_note
from pcagui.files.reading.formats.text_file import TextFile
from pcagui.files.reading.places import place_of
from pcagui.files.reading.rows.blocks import BlockParser
from pcagui.files.reading.rows.body import READING, Body, body_chunks, read_body
from pcagui.files.reading.rows.number_columns import (
    columns_of_numbers,
    conventions_of,
    may_have_lost_spelling,
    settle_decimals,
)
from pcagui.files.reading.rows.stray_rows import Verdict, judge_odd_rows
from pcagui.files.reading.structure.layout import Layout, find_layout
from pcagui.files.reading.structure.row_shape import COLUMNS_JUDGED
from pcagui.files.reading.totals.summary_rows import Summaries, SummaryRows
from pcagui.files.reading.totals.table_ends import MOST_SUMMARIES
from pcagui.files.reading.values.decimals import NAME_DECIMAL, Decimals
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import RowNoun, named, quoted

ROWS_HELD_BACK = MOST_SUMMARIES + 2


class _DataRows(NamedTuple):
    """Which rows of a body are data, and what was found of the others."""

    kept: slice | Indices
    lines: Indices
    verdict: Verdict
    totals: Summaries


def read_delimited(text: TextFile, options: ReadOptions, progress: Progress) -> Cells:
    progress(READING, 0)
    layout = find_layout(text, options)

    def read(parser: BlockParser) -> Body:
        return read_body(body_chunks(text, layout), text.size, layout.first_line, parser, progress)

    body, parser = _read_settled(read, layout, options)
    rows = _data_rows(body, layout, text.line_noun, SummaryRows(text.line_noun, options))
    if ids := _ids_with_words(body, rows, layout, options):
        del body  # The second reading needs its memory.
        as_text = dict.fromkeys((layout.final_names[index] for index in ids), Role.LABEL)
        return read_delimited(text, options.with_roles(as_text), progress)
    if ids := _ids_respelt(body, rows, layout, options):
        del body
        body = read(parser.with_texts(ids))
    return _cells(body, rows, layout, parser.decimals, text)


def _ids_with_words(body: Body, rows: _DataRows, layout: Layout, options: ReadOptions) -> set[int]:
    """Ids and keys that were read as numbers, which would lose "QC", and merge 4a with 4b."""
    found = (cells for cells in (body.strays, body.marked) if cells is not None)
    worded = {i for cells in found for i in _on_lines(cells, rows.lines)["column"].unique()}
    names, chosen = layout.final_names, _chosen_ids(options)
    return {i for i in worded if names[i] in chosen or may_name_a_label(names[i])}


def _ids_respelt(body: Body, rows: _DataRows, layout: Layout, options: ReadOptions) -> set[int]:
    """Ids and keys that were read as numbers, which would make 8004 of 08004, and 2.1 of 2.10."""
    numeric = [i for i in layout.shape.numeric[:COLUMNS_JUDGED] if i not in body.texts]
    names, chosen = layout.final_names, _chosen_ids(options)
    ids = (i for i in numeric if names[i] in chosen or names_a_label_or_id(names[i]))
    return {i for i in ids if may_have_lost_spelling(body.numbers[rows.kept, i], layout, i)}


def _chosen_ids(options: ReadOptions) -> list[str]:
    chosen = [*options.row_name, *(widening_names(options.widen)[:-1] if options.widen else ())]
    if options.like:
        chosen += options.like.names(Role.ROW_NAME, Role.LABEL)
    return chosen


def delimited_batches(text: TextFile, options: ReadOptions) -> Iterator[tuple[Cells, float]]:
    """A chunk at a time, with the share of the text that is done. The first settles the rest.

    Each chunk's last rows go with the next, so that totals and notes are never cut off from the
    rows above them.
    """
    layout = find_layout(text, options)
    line = layout.first_line
    done = 0
    parser: BlockParser | None = None
    held = b""
    summaries = SummaryRows(text.line_noun, options)
    for fresh, is_last in _with_last(body_chunks(text, layout)):
        chunk = held + fresh
        done += len(fresh)
        read = partial(_read_chunk, chunk, line)
        if parser is None:
            body, used = _read_settled(read, layout, options)
        else:
            body = read(parser)
            used = parser
            _require_same_mark(body, parser.decimals, layout, options)
        end = body.next_line if is_last else _first_line_held(body, line)
        held = _last_lines(chunk, body.next_line - end)
        if end > line or is_last:
            line = end
            parser = used
            rows = _data_rows(body.before(end), layout, text.line_noun, summaries, is_last)
            # Only now, since totals are judged on the same columns in every batch.
            ids = _ids_with_words(body, rows, layout, options)
            if ids := ids | _ids_respelt(body, rows, layout, options):
                body = read(parser.with_texts(ids))
            cells = _cells(body, rows, layout, parser.decimals, text)
            yield cells, 1 if is_last else min(done / text.size, 0.999)


def _with_last(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    held = next(chunks)
    for chunk in chunks:
        yield held, False
        held = chunk
    yield held, True


def _first_line_held(body: Body, start: int) -> int:
    sound = body.lines[~np.isin(body.lines, [record.line for record in body.odd])]
    return int(sound[-ROWS_HELD_BACK]) if len(sound) >= 2 * ROWS_HELD_BACK else start


def _last_lines(chunk: bytes, count: int) -> bytes:
    end = len(chunk) - 1
    for _ in range(count):
        end = chunk.rfind(b"\n", 0, max(end, 0))
    return chunk[end + 1 :]


def _read_chunk(chunk: bytes, line: int, parser: BlockParser) -> Body:
    return read_body(iter([chunk]), len(chunk), line, parser, silent)


def _require_same_mark(body: Body, used: Decimals, layout: Layout, options: ReadOptions) -> None:
    cells = body.with_commas
    if cells and not settle_decimals(layout, options, cells).agrees_with(used):
        raise InputError(
            message(
                "The decimal mark shows only after line {line:,}, too late for a file that is "
                "read in batches.",
                line=int(body.lines[0]),
            ),
            NAME_DECIMAL,
        )


def _read_settled(
    read: Callable[[BlockParser], Body], layout: Layout, options: ReadOptions
) -> tuple[Body, BlockParser]:
    """The sample can mislead, so read again if the body tells another story."""
    decimals = settle_decimals(layout, options)
    numeric = columns_of_numbers(layout, options)
    wordy = set[int]()
    while True:
        numeric = [i for i in numeric if i not in wordy and i not in decimals.lists]
        parser = BlockParser(layout, numeric, decimals)
        body = read(parser)
        wordy = _mostly_words(body)
        later = decimals
        if body.with_commas:
            later = settle_decimals(layout, options, body.with_commas)
        if later.agrees_with(decimals) and not wordy:
            parser.decimals = later
            return body, parser
        decimals = replace(later, settled=True)


def _data_rows(
    body: Body, layout: Layout, noun: RowNoun, summaries: SummaryRows, ends_file: bool = True
) -> _DataRows:
    verdict = judge_odd_rows(body.odd, body.lines, layout, noun, ends_file)
    rows = np.flatnonzero(~np.isin(body.lines, verdict.dropped))
    totals = summaries.among(body, rows, ends_file)
    rows = rows[~np.isin(rows, list(totals.names))]
    # A slice spares the copy where rows were dropped only at the end.
    kept = slice(len(rows)) if len(rows) == 0 or rows[-1] == len(rows) - 1 else rows
    return _DataRows(kept, body.lines[kept], verdict, totals)


def _cells(
    body: Body, rows: _DataRows, layout: Layout, decimals: Decimals, text: TextFile
) -> Cells:
    kept, lines, verdict, totals = rows
    notes = [*layout.title_notes, *layout.header_notes, *verdict.notes]
    notes += [*_notation_notes(decimals, body, layout, text), *totals.notes]
    notes += _marked_notes(body, lines, layout, text.line_noun)
    called = tuple(dict.fromkeys(filter(None, totals.names.values())))
    sure_mark = "." if layout.delimiter == "," else None
    return Cells(
        layout.names,
        body.numbers[kept],
        {index: series[kept] for index, series in body.texts.items()},
        _strays(body, lines),
        lines,
        text.line_noun,
        replace(conventions_of(layout, decimals), totals=called[-MOST_SUMMARIES:]),
        notes,
        is_decimal_guessed=not decimals.settled and bool(set(decimals.seen) - {sure_mark}),
    )


def _notation_notes(
    decimals: Decimals, body: Body, layout: Layout, text: TextFile
) -> Iterator[Note]:
    if note := text.encoding_note():
        yield note
    if decimals.note:
        yield decimals.note
    names = layout.final_names
    if decimals.exceptions:
        columns = named([names[index] for index in sorted(decimals.exceptions)])
        yield Note(_unlike_the_rest(columns, decimals.usual))
    if body.other_mark:
        line, index, cell = min(body.other_mark)
        yield Note(
            message(
                "{name} mixes decimal points and commas: {cell} on {place}, and any like it, "
                "were read as decimals.",
                name=quoted(names[index]),
                cell=quoted(cell),
                place=place_of(text.line_noun, line),
            ),
            doubt=True,
        )


def _unlike_the_rest(names: Message, usual_mark: str) -> Message:
    if usual_mark == ".":
        return message(
            "Unlike the rest of the table, the decimal mark in {names} is a comma.", names=names
        )
    return message(
        "Unlike the rest of the table, the decimal mark in {names} is a point.", names=names
    )


def _marked_notes(body: Body, lines: Indices, layout: Layout, noun: RowNoun) -> Iterator[Note]:
    if body.marked is not None and len(marked := _on_lines(body.marked, lines)):
        columns = [layout.final_names[index] for index in marked["column"].unique().sort()]
        line, _, cell = marked.sort("line", "column").row(0)
        yield marked_note(len(marked), columns, cell, place_of(noun, line))


def _on_lines(cells: pl.DataFrame, lines: Indices) -> pl.DataFrame:
    return cells.filter(np.isin(cells["line"].to_numpy(), lines))


def _mostly_words(body: Body) -> set[int]:
    """Columns that were read as numbers, but turned out to be labels."""
    if body.strays is None:
        return set()
    counts = body.strays["column"].value_counts().iter_rows()
    return {i for i, words in counts if words > np.sum(~np.isnan(body.numbers[:, i]))}


def _strays(body: Body, lines: Indices) -> dict[int, Strays]:
    if body.strays is None:
        return {}
    in_data = _on_lines(body.strays, lines)
    columns = in_data.group_by("column").agg(pl.len(), pl.col("line", "text").head(STRAYS_NAMED))
    return {
        index: Strays(count, tuple(zip(np.searchsorted(lines, at).tolist(), texts, strict=True)))
        for index, count, at, texts in columns.iter_rows()
    }
