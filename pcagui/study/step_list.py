"""Changes to a plan's list of steps. The step that was changed becomes the chosen one."""

from collections.abc import Sequence
from dataclasses import replace

from pcagui.study.plan import Plan

Entry = tuple[str, bool]
"""A step's text, and whether it runs."""


def chosen_step(plan: Plan) -> int | None:
    return plan.view.step if plan.view.step in range(len(plan.recipe.steps)) else None


def with_step_added(plan: Plan, text: str) -> Plan:
    entries = _entries(plan)
    return _with(plan, [*entries, (text, True)], len(entries))


def with_step_changed(plan: Plan, place: int, text: str) -> Plan:
    entries = _entries(plan)
    entries[place] = text, entries[place][1]
    return _with(plan, entries, place)


def with_step_set(plan: Plan, text: str) -> Plan:
    """It takes the place of the first running step of its kind, or else comes last."""
    for place, (step, is_on) in enumerate(_entries(plan)):
        if is_on and step.partition(":")[0] == text.partition(":")[0]:
            return with_step_changed(plan, place, text)
    return with_step_added(plan, text)


def with_step_switched(plan: Plan, place: int, is_on: bool) -> Plan:
    entries = _entries(plan)
    entries[place] = entries[place][0], is_on
    return _with(plan, entries, place)


def with_step_moved(plan: Plan, place: int, to: int) -> Plan:
    entries = _entries(plan)
    entries.insert(to, entries.pop(place))
    return _with(plan, entries, to)


def without_step(plan: Plan, place: int) -> Plan:
    entries = _entries(plan)
    del entries[place]
    return _with(plan, entries, min(place, len(entries) - 1) if entries else None)


def _entries(plan: Plan) -> list[Entry]:
    recipe = plan.recipe
    return [(text, place not in recipe.steps_off) for place, text in enumerate(recipe.steps)]


def _with(plan: Plan, entries: Sequence[Entry], chosen: int | None) -> Plan:
    off = frozenset(place for place, (_, is_on) in enumerate(entries) if not is_on)
    recipe = replace(plan.recipe, steps=tuple(text for text, _ in entries), steps_off=off)
    return replace(plan, recipe=recipe, view=replace(plan.view, step=chosen))
