"""Rows of a form for declared settings, which change the workspace and follow its plan."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout

from pcagui.data.settings import Section, settings_of
from pcagui.gui.forms.fields import Field, caption_beside, field_for
from pcagui.gui.state.workspace import Workspace
from pcagui.study.plan import Plan
from pcagui.study.setting_groups import GROUPS, with_settings
from pcagui.study.view import Ellipses


class DeclaredRows:
    def __init__(self, form: QFormLayout, workspace: Workspace) -> None:
        self._form = form
        self._workspace = workspace
        self._fields: dict[tuple[str, str], Field] = {}

    def add(self, group: str, name: str) -> None:
        setting = settings_of(GROUPS[group])[name]
        field = self._fields[group, name] = field_for(setting, partial(self._change, group, name))
        self._form.addRow(str(caption_beside(field, setting)), field)

    def add_section(self, section: Section) -> None:
        for group, kind in GROUPS.items():
            for name, setting in settings_of(kind).items():
                if setting.words.section is section:
                    self.add(group, name)

    def show_plan(self, plan: Plan) -> None:
        for (group, name), field in self._fields.items():
            field.show_value(getattr(getattr(plan, group), name))
            if group == "recipe":  # A new fit would cancel the opening.
                field.setEnabled(not self._workspace.opening)
            elif name == "ellipse_level":
                field.setEnabled(plan.view.ellipses is not Ellipses.NONE)

    def reset(self) -> None:
        if plan := self._workspace.plan:
            for group, name in self._fields:
                default = settings_of(GROUPS[group])[name].default
                plan = with_settings(plan, group, **{name: default})
            self._workspace.request(plan)

    def _change(self, group: str, name: str, value: Any) -> None:
        self._workspace.change(group, **{name: value})
