"""Read an SPSS or Stata file, with its declared missing values and its value labels."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from pcagui.core.basics import Floats, Progress
from pcagui.files.reading.cells import Cells, ValueLabels
from pcagui.files.reading.formats.child_process import read_in_child
from pcagui.files.reading.formats.child_readers import statistics_file
from pcagui.files.reading.formats.typed_columns import cells_of_series
from pcagui.files.reading.size_limits import check_cells, most_cells
from pcagui.text.message import message, plural
from pcagui.text.notes import InputError, Note
from pcagui.text.wording import named

Ranges = Sequence[Mapping[str, Any]]
"""Each has a "lo" and a "hi", which are the same for a single value."""


def read_spss_or_stata(file: Path, data: bytes, encoding: str | None, progress: Progress) -> Cells:
    is_spss = data.startswith(b"$FL")
    damaged = message(
        "{file} is a truncated or damaged {program} file, or its text is in another encoding.",
        file=file.name,
        program="SPSS" if is_spss else "Stata",
    )
    columns, declared = read_in_child(
        damaged, progress, statistics_file, data, most_cells(), is_spss, encoding
    )
    check_cells(declared["number_rows"] or 0, declared["number_columns"])
    assert columns is not None
    if not all(columns):  # Both programs insist on a name for every variable.
        raise InputError(damaged)
    series, gaps, value_labels = [], {}, {}
    for index, (name, values) in enumerate(columns.items()):
        ranges = declared["missing_ranges"].get(name, [])
        labels = declared["variable_value_labels"].get(name, {})
        if isinstance(values, list):
            missing = {each["lo"] for each in ranges}
            gaps[name] = sum(text in missing for text in values)
            texts = [None if text in missing else labels.get(text, text) for text in values]
            series.append(pl.Series(texts, dtype=pl.String))
            continue
        is_missing = _within(values, ranges)
        gaps[name] = int(is_missing.sum())
        series.append(pl.Series(np.where(is_missing, np.nan, values)))
        if labels := _of_known_values(labels, ranges):
            value_labels[index] = ValueLabels(labels, declared["variable_measure"][name])
    cells = cells_of_series(list(columns), series)
    cells.value_labels = value_labels
    if count := sum(gaps.values()):
        text = plural(
            "Read what the file declares missing as missing, in {count:,} cell of {names}.",
            "Read what the file declares missing as missing, in {count:,} cells of {names}.",
            count,
            names=named([name for name in gaps if gaps[name]]),
        )
        cells.notes.append(Note(text))
    return cells


def _within(values: Floats, ranges: Ranges) -> Any:
    found = np.zeros(len(values), bool)
    for each in ranges:
        # An empty variable of dates or text comes as numbers, but its range does not.
        if all(isinstance(end, int | float) for end in each.values()):
            found |= (values >= each["lo"]) & (values <= each["hi"])
    return found


def _of_known_values(labels: Mapping[Any, str], ranges: Ranges) -> dict[float, str]:
    """Stata's missing values, .a to .z, have letters for codes."""
    codes = np.array(sorted(code for code in labels if isinstance(code, int | float)), np.float64)
    known = codes[~_within(codes, ranges) & np.isfinite(codes)]
    return {code: text for code in known.tolist() if (text := (labels[code] or "").strip())}
