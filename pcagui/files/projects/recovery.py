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
from pcagui.files.projects.choices import Choices
from pcagui.files.projects.conversion import converted, origin_of, source_of
from pcagui.files.projects.migration import settings_from_1
from pcagui.files.projects.project import open_project
from pcagui.files.reading.opening import read_afresh
from pcagui.study.plan import Plan
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note

SETTINGS = Format("pcagui settings", schema.Settings, {1: (schema_1.Settings, settings_from_1)})
CHANGED = Note(
    message(
        "The file has changed since these settings were kept, so exclusions and groups were "
        "not restored."
    ),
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
    choices: Choices

    @classmethod
    def of(cls, plan: Plan, project: Path | None) -> Self:
        dataset = plan.dataset
        roles = {c.name: c.role for c in dataset.columns if not (c.guess or c.made_here)}
        return cls(
            name=dataset.name,
            origin=plan.origin,
            project=project,
            fingerprint=_fingerprint(dataset),
            roles=roles,
            groups=groups_of(dataset),
            choices=Choices.of(plan),
        )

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
                choices=Choices.read(saved.choices),
            )
        except (ValueError, msgspec.ValidationError) as error:
            raise damaged(path, str(error)) from error

    def write(self, path: Path, progress: Progress) -> None:
        content = schema.Settings(
            name=self.name,
            source=source_of(self.origin),
            project=str(self.project) if self.project else None,
            fingerprint=self.fingerprint,
            roles={name: role.value for name, role in self.roles.items()},
            groups=converted(self.groups, schema_1.Categories) if self.groups else None,
            choices=self.choices.stored(),
        )
        write_archive(path, SETTINGS, content, progress)

    def restored(self, progress: Progress) -> Plan:
        """On the project's data if they are what was open, and otherwise on the source's."""
        origin, dataset, choices = self.origin, None, self.choices
        if self.project:
            with suppress(InputError):
                dataset = open_project(self.project, progress).dataset
        if origin and not (dataset and _fingerprint(dataset) == self.fingerprint):
            dataset, origin = read_afresh(origin, progress)
            # The fingerprint does not cover every column, so a rule may no longer hold.
            choices = replace(choices, cut=replace(choices.cut, rule=""))
        if dataset is None:
            raise InputError(
                message("The project {file} can no longer be read.", file=str(self.project))
            )
        plan = choices.plan(dataset, origin)
        if _fingerprint(dataset) != self.fingerprint:
            plan = replace(
                plan,
                dataset=replace(dataset, reading_notes=(CHANGED, *dataset.reading_notes)),
                recipe=replace(plan.recipe, excluded=Rows()),
                view=plan.view.with_rows(lambda rows: Rows()),
                tour=tuple(stop.with_rows(lambda rows: Rows()) for stop in plan.tour),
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
        check_choices(Choices.of(plan), len(plan.dataset))
        if groups:
            check_groups(groups, len(plan.dataset))
    except ValueError as error:
        problem = message("The settings that were kept are damaged ({detail}).", detail=str(error))
        raise InputError(problem) from error
    return plan


def _fingerprint(dataset: Dataset) -> int:
    """Tells whether the rows are still the same, and in the same order."""
    checksum = len(dataset)
    for index in [i for i, column in enumerate(dataset.columns) if column.numeric][:8]:
        checksum = zlib.crc32(np.nan_to_num(dataset.numbers[:, index]).tobytes(), checksum)
    return checksum
