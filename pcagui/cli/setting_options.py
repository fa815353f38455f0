"""An option for each setting that declares one, and the settings that the options give."""

import os
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Container
from enum import Enum
from pathlib import Path
from typing import Any, TypeAlias, get_origin

from pcagui.data.settings import Setting, settings_of
from pcagui.text.message import Text, tr
from pcagui.text.notes import flag_of

AddOption: TypeAlias = Callable[..., object]
"""The `add_argument` of a parser, or of a group of its options."""


def add_settings(add: AddOption, group: type, names: Container[str] | None = None) -> None:
    for name, setting in settings_of(group).items():
        if setting.words.option and (names is None or name in names):
            add(flag_of(setting.words.option), default=None, help=_help(setting), **_form(setting))


def given_settings(group: type, options: Namespace) -> dict[str, Any]:
    """By the names of the fields. One that was not given is left to its default."""
    given = {}
    for name, setting in settings_of(group).items():
        value = getattr(options, setting.words.option or "", None)
        if value is not None:
            setting.check(value)
            is_converted = _is_choice(setting) or isinstance(value, list)
            given[name] = setting.value_type(value) if is_converted else value
    return given


def help_text(text: Text) -> str:
    return str(text).replace("%", "%%")


def whole_number(text: str) -> int:
    most = 2**32 - 1
    if not text.isdecimal() or int(text) > most:
        raise ArgumentTypeError(
            tr("{text} is not a whole number from 0 to {most}", text=repr(text), most=most)
        )
    return int(text)


def file_path(text: str) -> Path:
    """A shell leaves the ~ of NAME=~/F alone. Unlike that of Path, this lets "~draft.csv" be."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _form(setting: Setting) -> dict[str, Any]:
    kind = setting.value_type
    if kind is bool:
        return {"action": "store_true" if setting.default is False else BooleanOptionalAction}
    if _is_choice(setting):
        return {"choices": [choice.value for choice in kind]}
    if get_origin(kind) is tuple:
        return {"action": "append", "metavar": setting.words.metavar}
    return {"type": whole_number if kind is int else kind, "metavar": setting.words.metavar}


def _is_choice(setting: Setting) -> bool:
    return isinstance(setting.value_type, type) and issubclass(setting.value_type, Enum)


def _help(setting: Setting) -> str:
    meaning = setting.words.tip or setting.words.title
    if setting.default is None or isinstance(setting.default, bool | tuple):
        return help_text(meaning)
    default = str(setting.default)
    return help_text(tr("{meaning} (default: {default})", meaning=meaning, default=default))
