"""Bring what an earlier release stored up to today's format."""

import re

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from pcagui.core.basics import Floats, Indices
from pcagui.files.projects import schema_1, schema_2
from pcagui.files.projects.conversion import converted

SAMPLE_NOTE = re.compile(
    r"This is a random sample of [\d,]+ of the (\d{1,3}(?:,\d{3}){0,2}) rows\."
)
RULE_IDS = {
    "Kaiser": "kaiser",
    "Broken stick": "broken-stick",
    "Parallel analysis": "parallel",
    "Cross-validation": "cross-validation",
}
MISSING_CODE = " looks like a code for missing."
LOTS_AT_ONCE = 2**22


def project_from_1(old: schema_1.Project) -> schema_2.Project:
    model = {key: value for key, value in asdict(old.model).items() if key != "paths"}
    return schema_2.Project(
        source=_source(old.source),
        dataset=_dataset(old.dataset),
        choices=_choices(old),
        steps=_steps(old.recipe, old.filling),
        model=schema_2.Model(**model),
    )


def settings_from_1(old: schema_1.Settings) -> schema_2.Settings:
    return schema_2.Settings(
        name=old.name,
        source=_source(old.source),
        project=old.project,
        fingerprint=old.fingerprint,
        roles=old.roles,
        groups=old.groups,
        choices=_choices(old),
    )


def _source(old: schema_1.Source | None) -> schema_2.Source | None:
    return converted(old, schema_2.Source) if old else None


def _choices(old: schema_1.Project | schema_1.Settings) -> schema_2.Choices:
    recipe, cut, view = asdict(old.recipe), asdict(old.cut), asdict(old.view)
    cut["rule"] = RULE_IDS.get(old.cut.rule, "")
    row_sets = {"excluded": recipe.pop("excluded"), "selection": view.pop("selection")}
    return schema_2.Choices(recipe=recipe, cut=cut, view=view, style={}, row_sets=row_sets)


def _steps(recipe: schema_1.Recipe, filling: schema_1.Filling | None) -> list[schema_2.Step]:
    """The one order of preparation that format 1 had."""
    offset = {"log10": 0, "log10+1": 1}.get(recipe.log)
    log = [] if offset is None else [f"log10:{offset}"]
    fill = [] if recipe.missing == "drop" else [f"fill:{recipe.missing}"]
    if recipe.normalise == "sum":
        if fill and log:
            fill = [f"{fill[0]},{offset}"]
        names = [*fill, "sum:1000000" if offset == 1 else "sum:1", *log]
    elif recipe.normalise == "snv":
        names = [*log, *fill, "snv"]
    else:
        names = [*log, *fill]
    if recipe.missing == "drop":
        names.insert(0, "drop")
    learnt = _filling(filling) if filling else None
    return [schema_2.Step(step=name, state=learnt if name in fill else {}) for name in names]


def _filling(old: schema_1.Filling) -> dict[str, Floats]:
    rounds = np.array([old.rounds, old.converged], np.float64)
    return {"mean": old.mean, "spread": old.spread, "axes": old.axes, "rounds": rounds}


def _dataset(old: schema_1.Dataset) -> schema_2.Dataset:
    dataset = converted(replace(old, reading_notes=[], new_rows=None), schema_2.Dataset)
    dataset.conventions.units = _units(old)
    dataset.sample = _sample(old)
    # That note is now worked out on opening.
    notes = (note for note in old.reading_notes if not note.text.endswith(MISSING_CODE))
    dataset.reading_notes = list(map(_note, notes))
    if rows := old.new_rows:
        added = list(map(_note, rows.notes))
        dataset.new_rows = schema_2.NewRows(start=rows.start, file_name=rows.file_name, notes=added)
    return dataset


def _note(old: schema_1.Note) -> schema_2.Note:
    remedy = None
    if old.remedy:
        # With no changes, the option was one such as "--skip-rows N", for the user to fill in.
        asked = old.remedy.option.removeprefix("--").partition(" ")[0].replace("-", "_")
        fields = {
            "title": _message(old.remedy.title),
            "options": old.remedy.changes or {asked: None},
        }
        remedy = msgspec.convert(fields, schema_2.Remedy)
    return schema_2.Note(message=_message(old.text), remedy=remedy, doubt=old.doubt)


def _message(english: str) -> schema_2.Message:
    return schema_2.Message(id=english, values={}, plural_id=None)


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
    rng = np.random.default_rng(0)
    rows, lots = np.empty(0, np.intp), np.empty(0)
    for start in range(0, total, LOTS_AT_ONCE):
        drawn = rng.random(min(LOTS_AT_ONCE, total - start))
        low = np.flatnonzero(drawn < (lots.max(initial=0) if len(lots) >= count else 1))
        rows, lots = np.append(rows, start + low), np.append(lots, drawn[low])
        lowest = np.argsort(lots)[:count]
        rows, lots = rows[lowest], lots[lowest]
    return np.sort(rows)
