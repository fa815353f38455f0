"""The user's choices without the data: small enough to write after every change."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import msgspec
import numpy as np

from pcagui.core.basics import Progress, silent
from pcagui.data.dataset import Categories, Dataset, Role
from pcagui.data.groups import groups_of, with_groups
from pcagui.data.origin import Origin
from pcagui.data.row_set import Rows
from pcagui.files.projects import schema_1
from pcagui.files.projects import schema_2 as schema
from pcagui.files.projects.archive import Format, damaged, read_archive, write_archive
from pcagui.files.projects.checks import check_choices, check_groups
from pcagui.files.projects.conversion import converted, origin_of, source_of
from pcagui.files.projects.migration import settings_from_1
from pcagui.files.projects.project import open_project
from pcagui.files.reading.opening import read_afresh
from pcagui.study.cut import Cut
from pcagui.study.plan import Plan
from pcagui.study.recipe import Recipe
from pcagui.study.view import View
from pcagui.text.notes import InputError, Note

SETTINGS = Format("pcagui settings", schema.Settings, {1: (schema_1.Settings, settings_from_1)})
CHANGED = Note(
    "The file has changed since these settings were kept, so exclusions and groups were not "
    "restored.",
    doubt=True,
)


@dataclass(frozen=True)
class Settings:
    name: str
    origin: Origin | None
    project: Path | None
    fingerprint: int
    roles: dict[str, Role]
    groups: Categories | None
    recipe: Recipe
    cut: Cut
    view: View

    @classmethod
    def of(cls, plan: Plan, project: Path | None) -> Self:
        dataset = plan.dataset
        roles = {c.name: c.role for c in dataset.columns if not (c.guess or c.made_here)}
        data = _fingerprint(dataset), roles, groups_of(dataset)
        return cls(dataset.name, plan.origin, project, *data, plan.recipe, plan.cut, plan.view)

    @classmethod
    def read(cls, path: Path) -> Self:
        saved = read_archive(path, SETTINGS, silent)
        try:
            return cls(
                name=saved.name,
                origin=origin_of(saved.source),
                project=Path(saved.project) if saved.project else None,
                fingerprint=saved.fingerprint,
                roles={name: Role(role) for name, role in saved.roles.items()},
                groups=converted(saved.groups, Categories) if saved.groups else None,
                recipe=converted(saved.recipe, Recipe),
                cut=converted(saved.cut, Cut),
                view=converted(saved.view, View),
            )
        except msgspec.ValidationError as error:
            raise damaged(path, str(error)) from error

    def write(self, path: Path, progress: Progress) -> None:
        content = schema.Settings(
            name=self.name,
            source=source_of(self.origin),
            project=str(self.project) if self.project else None,
            fingerprint=self.fingerprint,
            roles={name: role.value for name, role in self.roles.items()},
            groups=converted(self.groups, schema_1.Categories) if self.groups else None,
            recipe=converted(self.recipe, schema.Recipe),
            cut=converted(self.cut, schema.Cut),
            view=converted(self.view, schema.View),
        )
        write_archive(path, SETTINGS, content, progress)

    def restored(self, progress: Progress) -> Plan:
        """On the project's data if they are what was open, and otherwise on the source's."""
        origin, dataset, cut = self.origin, None, self.cut
        if self.project:
            with suppress(InputError):
                dataset = open_project(self.project, progress).dataset
        if origin and not (dataset and _fingerprint(dataset) == self.fingerprint):
            dataset, origin = read_afresh(origin, progress)
            cut = replace(cut, rule="")  # The fingerprint does not cover every column.
        if dataset is None:
            raise InputError(f"The project {self.project} can no longer be read.")
        plan = Plan(dataset, origin, self.recipe, cut, self.view)
        if _fingerprint(dataset) != self.fingerprint:
            plan = replace(
                plan,
                dataset=replace(dataset, reading_notes=(CHANGED, *dataset.reading_notes)),
                recipe=replace(self.recipe, excluded=Rows()),
                view=replace(self.view, selection=Rows(), row=None),
            )
            return _checked(plan, None)
        _checked(plan, self.groups)
        moved = {c.name: self.roles.get(c.name, c.role) for c in dataset.columns}
        dataset = dataset.with_roles(
            {c.name: moved[c.name] for c in dataset.columns if moved[c.name] is not c.role}
        )
        return replace(
            plan, dataset=with_groups(dataset, self.groups)[0] if self.groups else dataset
        )


def _checked(plan: Plan, groups: Categories | None) -> Plan:
    try:
        check_choices(len(plan.dataset), plan.recipe, plan.cut, plan.view)
        if groups:
            check_groups(groups, len(plan.dataset))
    except InputError as error:
        raise InputError(f"The settings that were kept are damaged ({error}).") from error
    return plan


def _fingerprint(dataset: Dataset) -> int:
    """Tells whether the rows are still the same, and in the same order."""
    checksum = len(dataset)
    for index in [i for i, column in enumerate(dataset.columns) if column.numeric][:8]:
        checksum = zlib.crc32(np.nan_to_num(dataset.numbers[:, index]).tobytes(), checksum)
    return checksum
