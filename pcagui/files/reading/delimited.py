"""Read delimited text: layout, decimal mark, body, then what is not data."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from pcagui.core.basics import Indices, InputError, Progress, silent
from pcagui.files.reading.blocks import BlockParser
from pcagui.files.reading.body import Body, body_chunks, read_body
from pcagui.files.reading.columns import STRAYS_NAMED, Cells, final_names
from pcagui.files.reading.decimals import MARK_NAMES, Decimals, find_decimals
from pcagui.files.reading.layout import Layout, find_layout
from pcagui.files.reading.numbers import OTHER_MARK, Kind
from pcagui.files.reading.oddities import judge_odd_rows
from pcagui.files.reading.summaries import Summaries
from pcagui.files.reading.text import Text
from pcagui.study.dataset import Strays
from pcagui.study.notes import Note
from pcagui.study.origin import ReadOptions, reread
from pcagui.study.roles import names_a_label
from pcagui.study.wording import named, numbered, quoted

CODE = re.compile(r"0[0-9]+|[0-9]{17,}")
"""Digits that a float64 would not give back as typed."""


def read_delimited(text: Text, options: ReadOptions, progress: Progress) -> Cells:
    progress("Reading", 0)
    layout = find_layout(text, options)

    def read(parser: BlockParser) -> Body:
        return read_body(body_chunks(text, layout), text.size, layout.first_line, parser, progress)

    body, parser = _read_settled(read, layout, options)
    return _cells(body, layout, parser.decimals, text, options, Summaries(text.line_noun))


def delimited_batches(text: Text, options: ReadOptions) -> Iterator[tuple[Cells, float]]:
    """A chunk at a time, with the share of the text that is done. The first settles the rest."""
    layout = find_layout(text, options)
    line, done, parser = layout.first_line, 0, None
    summaries = Summaries(text.line_noun)
    for chunk, is_last in _with_last(body_chunks(text, layout)):
        read = partial(_read_chunk, chunk, line)
        if parser is None:
            body, parser = _read_settled(read, layout, options)
        else:
            body = read(parser)
            _require_same_mark(body, parser.decimals, layout, options)
        line, done = body.next_line, done + len(chunk)
        cells = _cells(body, layout, parser.decimals, text, options, summaries, is_last)
        yield cells, 1 if is_last else min(done / text.size, 0.999)


def _with_last(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bool]]:
    """A scrap at the end joins the chunk before, so that notes under the table stay together."""
    held = next(chunks)
    for chunk in chunks:
        if 8 * len(chunk) < len(held) or chunk.index(b"\n") == len(chunk) - 1:
            held += chunk
        else:
            yield held, False
            held = chunk
    yield held, True


def _read_chunk(chunk: bytes, line: int, parser: BlockParser) -> Body:
    return read_body(iter([chunk]), len(chunk), line, parser, silent)


def _require_same_mark(body: Body, used: Decimals, layout: Layout, options: ReadOptions) -> None:
    if body.with_commas and not _decimals(layout, options, body.with_commas).agrees_with(used):
        raise InputError(
            f"The decimal mark shows only after line {body.lines[0]:,}, too late for a file that "
            "is read in batches. Name it with --decimal."
        )


def _read_settled(
    read: Callable[[BlockParser], Body], layout: Layout, options: ReadOptions
) -> tuple[Body, BlockParser]:
    """The sample can mislead, so read again if the body tells another story."""
    numeric = _read_as_numbers(layout, final_names(layout.names), options)
    decimals = _decimals(layout, options)
    while True:
        body = read(parser := BlockParser(layout, numeric, decimals))
        wordy = _mostly_words(body)
        later = decimals if decimals.settled else _decimals(layout, options, body.with_commas)
        if later.agrees_with(decimals) and not wordy:
            parser.decimals = later
            return body, parser
        numeric, decimals = [i for i in numeric if i not in wordy], replace(later, settled=True)


def _cells(
    body: Body,
    layout: Layout,
    decimals: Decimals,
    text: Text,
    options: ReadOptions,
    summaries: Summaries,
    ends_file: bool = True,
) -> Cells:
    verdict = judge_odd_rows(body.odd, body.lines, layout, text.line_noun, ends_file)
    notes = [*layout.title_notes, *layout.header_notes, *verdict.notes]
    notes += _decimal_notes(decimals, body, layout, text)
    rows = np.flatnonzero(~np.isin(body.lines, verdict.dropped))
    if not options.keep_totals and (found := summaries.among(body, rows, ends_file)):
        where = numbered(text.line_noun, body.lines[list(found)].tolist())
        keep = reread("Keep as data", "--keep-totals", keep_totals=True)
        called = [name for name in found.values() if name]
        reason = named(called) if called else "sums or means of the columns"
        notes.append(Note(f"Skipped {where} as a summary of the rest: {reason}.", keep))
        rows = rows[~np.isin(rows, list(found))]
    kept = slice(len(rows)) if len(rows) == 0 or rows[-1] == len(rows) - 1 else rows
    return Cells(
        layout.names,
        body.numbers[kept],
        {index: series[kept] for index, series in body.texts.items()},
        _strays(body, body.lines[kept]),
        body.lines[kept],
        text.line_noun,
        decimals.usual,
        notes,
    )


def _read_as_numbers(layout: Layout, names: Sequence[str], options: ReadOptions) -> list[int]:
    """The numeric columns, but for those whose exact spelling matters."""
    rows = layout.sample[: max(2, 20_000 // layout.shape.width)]
    codes = {i for row in rows for i, cell in enumerate(row.cells[:10]) if CODE.fullmatch(cell)}
    named_so = (i for i, name in enumerate(names[:200]) if names_a_label(name))
    kind = layout.shape.notation.kind
    codes.update(i for i in named_so if any(kind(row.cells[i]) is Kind.TEXT for row in rows))
    labels = set(options.label)
    return [i for i in layout.shape.numeric if i not in codes and names[i] not in labels]


def _decimals(
    layout: Layout, options: ReadOptions, later: Sequence[tuple[int, str]] = ()
) -> Decimals:
    if options.decimal:
        return Decimals(options.decimal)
    cells = list(zip(*(row.cells for row in layout.sample), strict=False))
    columns = {index: list(cells[index]) for index in layout.shape.numeric}
    for index, cell in later:
        columns[index].append(cell)
    return find_decimals(columns, layout.delimiter)


def _decimal_notes(decimals: Decimals, body: Body, layout: Layout, text: Text) -> Iterator[Note]:
    if text.encoding and not text.encoding.lower().startswith("utf"):
        yield Note(f"The text was read as {text.encoding}.", reread("Change", "--encoding NAME"))
    if decimals.note:
        yield decimals.note
    names = final_names(layout.names) if decimals.exceptions or body.other_mark else []
    other = MARK_NAMES[OTHER_MARK[decimals.usual]]
    if decimals.exceptions:
        columns = named([names[index] for index in sorted(decimals.exceptions)])
        yield Note(f"Unlike the rest of the table, the decimal mark in {columns} is a {other}.")
    if body.other_mark:
        line, index, cell = min(body.other_mark)
        yield Note(
            f"{quoted(names[index])} mixes decimal points and commas: {quoted(cell)} on "
            f"{text.line_noun} {line}, and any like it, were read as decimals.",
            doubt=True,
        )


def _mostly_words(body: Body) -> set[int]:
    """Columns that were read as numbers, but turned out to be labels."""
    if body.strays is None:
        return set()
    counts = body.strays["column"].value_counts().iter_rows()
    return {i for i, words in counts if words > np.sum(~np.isnan(body.numbers[:, i]))}


def _strays(body: Body, lines: Indices) -> dict[int, Strays]:
    if body.strays is None:
        return {}
    in_data = body.strays.filter(np.isin(body.strays["line"].to_numpy(), lines))
    columns = in_data.group_by("column").agg(pl.len(), pl.col("line", "text").head(STRAYS_NAMED))
    return {
        index: Strays(count, tuple(zip(np.searchsorted(lines, at).tolist(), texts, strict=True)))
        for index, count, at, texts in columns.iter_rows()
    }
