"""Bring what an earlier release stored up to today's format."""

import re

import msgspec
import numpy as np
from msgspec.structs import replace

from pcagui.core.basics import Indices
from pcagui.files.projects import schema_1, schema_2
from pcagui.files.projects.conversion import converted

SAMPLE_NOTE = re.compile(r"This is a random sample of [\d,]+ of the ([\d,]{1,11}) rows\.")
RULE_IDS = {
    "Kaiser": "kaiser",
    "Broken stick": "broken-stick",
    "Parallel analysis": "parallel",
    "Cross-validation": "cross-validation",
}
MISSING_CODE = " looks like a code for missing."
LOTS_AT_ONCE = 2**22


def project_from_1(old: schema_1.Project) -> schema_2.Project:
    bare = replace(old.dataset, reading_notes=[], new_rows=None)
    new = converted(replace(old, dataset=bare), schema_2.Project)
    dataset = new.dataset
    dataset.conventions.units = _units(old.dataset)
    dataset.sample = _sample(old.dataset)
    # That note is now worked out on opening.
    notes = (note for note in old.dataset.reading_notes if not note.text.endswith(MISSING_CODE))
    dataset.reading_notes = list(map(_note, notes))
    if rows := old.dataset.new_rows:
        added = list(map(_note, rows.notes))
        dataset.new_rows = schema_2.NewRows(start=rows.start, file_name=rows.file_name, notes=added)
    new.cut.rule = RULE_IDS.get(old.cut.rule, "")
    return new


def settings_from_1(old: schema_1.Settings) -> schema_2.Settings:
    new = converted(old, schema_2.Settings)
    new.cut.rule = RULE_IDS.get(old.cut.rule, "")
    return new


def _note(old: schema_1.Note) -> schema_2.Note:
    remedy = None
    if old.remedy:
        # With no changes, the option was one such as "--skip-rows N", for the user to fill in.
        asked = old.remedy.option.removeprefix("--").partition(" ")[0].replace("-", "_")
        fields = {"title": old.remedy.title, "options": old.remedy.changes or {asked: None}}
        remedy = msgspec.convert(fields, schema_2.Remedy)
    return schema_2.Note(message=old.text, remedy=remedy, doubt=old.doubt)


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
