"""Between the settings and their stored form, by the key that each one declares."""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

import msgspec

from pcagui.core.basics import Indices
from pcagui.data.dataset import Dataset, Role
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.data.settings import settings_of
from pcagui.files.projects import schema_2 as schema
from pcagui.study.cut import Cut
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.setting_groups import GROUPS
from pcagui.study.style import Style
from pcagui.study.tour import Stop
from pcagui.study.view import View

Group = TypeVar("Group")


@dataclass(frozen=True)
class Choices:
    """A Plan's groups of settings and its tour, without its data."""

    recipe: Recipe
    cut: Cut
    view: View
    style: Style
    tour: tuple[Stop, ...] = ()

    @classmethod
    def of(cls, owner: Plan | Stop) -> Self:
        tour = owner.tour if isinstance(owner, Plan) else ()
        return cls(**{name: getattr(owner, name) for name in GROUPS}, tour=tour)

    @classmethod
    def read(cls, saved: schema.Choices) -> Self:
        row_sets = dict(saved.row_sets)
        groups: dict[str, Any] = {
            name: read_group(kind, getattr(saved, name), row_sets) for name, kind in GROUPS.items()
        }
        _refuse_unknown(row_sets)
        return cls(**groups, tour=tuple(map(_stop, saved.tour)))

    def stored(self) -> schema.Choices:
        row_sets: dict[str, Indices] = {}
        groups = {name: stored_values(getattr(self, name), row_sets) for name in GROUPS}
        return schema.Choices(**groups, row_sets=row_sets, tour=list(map(_stored_stop, self.tour)))

    def plan(self, dataset: Dataset, origin: Origin | None) -> Plan:
        return Plan(dataset, origin, **vars(self))


def _stop(saved: schema.Stop) -> Stop:
    if saved.choices.tour:
        raise ValueError("a tour within a tour")
    own = Choices.read(saved.choices)
    roles = tuple((name, Role(role)) for name, role in saved.roles.items())
    return Stop(
        saved.text, saved.tab, saved.filled, roles, own.recipe, own.cut, own.view, own.style
    )


def _stored_stop(stop: Stop) -> schema.Stop:
    return schema.Stop(
        text=stop.text,
        tab=stop.tab,
        filled=stop.filled,
        roles={name: role.value for name, role in stop.roles},
        choices=Choices.of(stop).stored(),
    )


def stored_values(group: object, row_sets: dict[str, Indices]) -> dict[str, Any]:
    """A set of rows can be long, so it goes into `row_sets`, as an array."""
    values = {}
    for name, setting in settings_of(type(group)).items():
        if setting.type is Rows:
            row_sets[setting.key] = getattr(group, name).indices
        else:
            values[setting.key] = msgspec.to_builtins(getattr(group, name), order="deterministic")
    return values


def read_group(kind: type[Group], saved: dict[str, Any], row_sets: dict[str, Indices]) -> Group:
    """The sets of rows that it uses are taken out of `row_sets`."""
    unread, values = dict(saved), dict[str, Any]()
    for name, setting in settings_of(kind).items():
        if setting.type is Rows:
            if setting.key in row_sets:
                values[name] = Rows(row_sets.pop(setting.key).tobytes())
        elif setting.key in unread:
            values[name] = msgspec.convert(unread.pop(setting.key), setting.type)
            setting.check(values[name])
    _refuse_unknown(unread)
    return kind(**values)


def _refuse_unknown(unread: dict[str, Any]) -> None:
    if unread:
        raise ValueError(f"unknown field `{min(unread)}`")
