"""Bring what an earlier release stored up to today's format."""

import re

import numpy as np

from pcagui.core.basics import Indices
from pcagui.files.projects import schema_1, schema_2
from pcagui.files.projects.conversion import converted

SAMPLE_NOTE = re.compile(r"This is a random sample of [\d,]+ of the ([\d,]{1,11}) rows\.")
MISSING_CODE_NOTE = " looks like a code for missing."
LOTS_AT_ONCE = 2**22


def project_from_1(old: schema_1.Project) -> schema_2.Project:
    new = converted(old, schema_2.Project)
    dataset = new.dataset
    dataset.conventions.units = _units(old.dataset)
    dataset.sample = _sample(old.dataset)
    # This note is now worked out on opening.
    notes = dataset.reading_notes
    dataset.reading_notes = [note for note in notes if not note.text.endswith(MISSING_CODE_NOTE)]
    return new


def settings_from_1(old: schema_1.Settings) -> schema_2.Settings:
    return converted(old, schema_2.Settings)


def _units(dataset: schema_1.Dataset) -> dict[str, str]:
    """Format 1 kept such a column's cells as typed, so the unit can be found again."""
    texts = {c.name: c.text.levels for c in dataset.columns if c.numeric and c.text}
    if not texts:
        return {}
    from pcagui.files.reading.values.numbers import Notation
    from pcagui.files.reading.values.text_columns import shared_unit

    units = {name: shared_unit(levels, Notation()) for name, levels in texts.items()}
    return {name: unit for name, unit in units.items() if unit}


def _sample(dataset: schema_1.Dataset) -> schema_2.Sample | None:
    """Only a note recorded it. Its seed was always 0, so the same lots can be drawn again."""
    for note in dataset.reading_notes:
        if match := SAMPLE_NOTE.fullmatch(note.text):
            total = int(match[1].replace(",", ""))
            count = dataset.new_rows.start if dataset.new_rows else len(dataset.numbers)
            return schema_2.Sample(total=total, seed=0, rows=_lowest_lots(total, count))
    return None


def _lowest_lots(total: int, count: int) -> Indices:
    rng, rows, lots = np.random.default_rng(0), np.empty(0, np.intp), np.empty(0)
    for start in range(0, total, LOTS_AT_ONCE):
        drawn = rng.random(min(LOTS_AT_ONCE, total - start))
        low = np.flatnonzero(drawn < (lots.max(initial=0) if len(lots) >= count else 1))
        rows, lots = np.append(rows, start + low), np.append(lots, drawn[low])
        lowest = np.argsort(lots)[:count]
        rows, lots = rows[lowest], lots[lowest]
    return np.sort(rows)
