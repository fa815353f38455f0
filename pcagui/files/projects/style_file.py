"""A style on its own in a file, to use on other data. `docs/projects.md` has its format."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from pcagui.data.settings import changed_settings
from pcagui.files.atomic import atomic_file
from pcagui.files.projects.choices import read_group, stored_values
from pcagui.study.plan import Plan
from pcagui.study.style import Style
from pcagui.study.view import View
from pcagui.text.message import message
from pcagui.text.notes import InputError
from pcagui.text.wording import shortened

VERSION = 1
MOST_BYTES = 2**22
OF_THE_VIEW = (
    *("ellipses", "ellipse_level", "hulls", "centroids", "row_names", "colour_by"),
    *("arrows", "supplementary", "loadings"),
)
"""The settings of a View that name no column or row, and so go with a style."""


class _Version(msgspec.Struct):
    pcagui_style: int


class _Stored(_Version, forbid_unknown_fields=True):
    table: str = ""
    style: dict[str, Any] = msgspec.field(default_factory=dict)
    view: dict[str, Any] = msgspec.field(default_factory=dict)


@dataclass(frozen=True)
class SavedStyle:
    style: Style = Style()
    view: dict[str, Any] = field(default_factory=dict)
    """Those settings that are not the defaults."""
    table: str = ""
    """The name of the table that it was made on."""

    @classmethod
    def of(cls, style: Style, view: View, table: str = "") -> Self:
        changed = changed_settings(view)
        return cls(style, {name: changed[name] for name in OF_THE_VIEW if name in changed}, table)

    def style_for(self, table: str) -> Style:
        return self.style if self.table in ("", table) else self.style.for_another_table()

    def applied_to(self, plan: Plan) -> Plan:
        defaults = {name: getattr(View, name) for name in OF_THE_VIEW}
        style = self.style_for(plan.dataset.name)
        return replace(plan, style=style, view=replace(plan.view, **defaults | self.view))


def save_style(saved: SavedStyle, path: Path) -> None:
    view = stored_values(View(**saved.view), {})
    stored = _Stored(
        VERSION, saved.table, stored_values(saved.style, {}), {k: view[k] for k in OF_THE_VIEW}
    )
    with atomic_file(path) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(stored)) + b"\n")


def read_style(path: Path) -> SavedStyle:
    try:
        with path.open("rb") as stream:
            text = stream.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise InputError(message("It is larger than {most} MB.", most=MOST_BYTES // 2**20))
        return _decoded(text.decode("utf-8-sig"))
    except OSError as error:
        reason = message("{reason}.", reason=error.strerror or str(error))
    except InputError as error:
        reason = error.message
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        reason = message(
            "It is no style file of pcagui ({fault}).", fault=shortened(str(error), 90)
        )
    raise InputError(
        message("Cannot read the style {file}. {reason}", file=path.name, reason=reason)
    )


def _decoded(text: str) -> SavedStyle:
    if msgspec.json.decode(text, type=_Version).pcagui_style > VERSION:
        raise InputError(message("It is from a later version of pcagui."))
    stored = msgspec.json.decode(text, type=_Stored)
    if unknown := stored.view.keys() - OF_THE_VIEW:
        raise ValueError(f"unknown field `{min(unknown)}`")
    return SavedStyle.of(
        read_group(Style, stored.style, {}), read_group(View, stored.view, {}), stored.table
    )
