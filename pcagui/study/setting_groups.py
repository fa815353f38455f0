"""The groups of settings that a Plan holds."""

from dataclasses import replace
from typing import Any

from pcagui.study.cut import Cut
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.style import Style
from pcagui.study.view import View

GROUPS: dict[str, type] = {"recipe": Recipe, "cut": Cut, "view": View, "style": Style}
"""By their names in a Plan, in the order of their controls."""


def with_settings(plan: Plan, group: str, /, **changes: Any) -> Plan:
    return replace(plan, **{group: replace(getattr(plan, group), **changes)})
