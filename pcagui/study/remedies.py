"""What a remedy, which is worded as options, does to a Plan."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from pcagui.data.read_options import ROLE_OPTIONS, ReadOptions
from pcagui.data.search import rows_numbered
from pcagui.data.settings import settings_of
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.step_list import with_step_set
from pcagui.text.notes import OptionValue, Remedy


def is_about_reading(remedy: Remedy, plan: Plan | None) -> bool:
    """Whether the file must be read again. Roles need that only for columns that the plan lacks."""
    for name, value in remedy.options.items():
        if name in ROLE_OPTIONS.values() and plan and isinstance(value, tuple):
            if not all(column in plan.dataset for column in value):
                return True
        elif name in settings_of(ReadOptions) and name not in settings_of(Recipe):
            return True
    return False


def changes_the_plan(remedy: Remedy) -> bool:
    """Some, such as --no-stream, mean nothing in the window."""
    known = {"exclude_rows", "step", *ROLE_OPTIONS.values(), *settings_of(Recipe)}
    return remedy.options.keys() <= known and None not in remedy.options.values()


def with_options(plan: Plan, options: Mapping[str, OptionValue]) -> Plan:
    roles = {option: role for role, option in ROLE_OPTIONS.items()}
    for name, value in options.items():
        if name in roles and isinstance(value, tuple):
            plan = plan.with_roles(dict.fromkeys(value, roles[name]))
        elif name == "step" and isinstance(value, tuple):
            plan = reduce(with_step_set, value, plan)
        elif name == "exclude_rows":
            plan = plan.excluding(plan.recipe.excluded | rows_numbered(plan.dataset, str(value)))
        else:
            changes = {name: settings_of(Recipe)[name].type(value)}
            plan = replace(plan, recipe=replace(plan.recipe, **changes))
    return plan
