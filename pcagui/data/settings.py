"""A setting is a dataclass field that is declared once, with its words.

Its option, its control, its name in the Undo menu and its key in a project follow from that.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from pcagui.text.message import Message, Text, message
from pcagui.text.notes import InputError

Value = TypeVar("Value")


class Section(Enum):
    """Where the window has the control that is made for a setting."""

    TOP = auto()
    POINTS = auto()
    STYLE = auto()
    MORE = auto()
    IMPORT = auto()


@dataclass(frozen=True)
class Words:
    title: Message
    """Beside its control, and in the Undo menu."""
    tip: Message | None = None
    """For its tooltip and for `--help`."""
    choices: Mapping[Any, Text] = field(default_factory=dict)
    bounds: tuple[float, float] | None = None
    step: float = 0.01
    """Of the box for a decimal number."""
    usual: float | None = None
    """The number that such a box steps from, when it has been left to the program."""
    section: Section | None = None
    """None if it is changed in some way of its own, such as a drag."""
    option: str | None = None
    """Its keyword on the command line, as `skip_rows` for `--skip-rows`."""
    metavar: str | None = None
    keyword: str | None = None
    """Its argument to `pcagui.PCA`, for the copied script."""
    label: Message | None = None
    """What its control says, if not the title."""
    undo: Message | None = None
    """What the Undo menu says, if not the title."""
    methods: Callable[[Any], Message | None] | None = None
    """Its sentence in the methods paragraph."""
    is_pointing: bool = False
    """Whether a change only points at something, and so is no work worth saving."""
    key: str | None = None
    """In a project, if the field has been renamed since."""


def setting(default: Value, words: Words) -> Value:
    return field(default=default, metadata={"words": words})


@dataclass(frozen=True)
class Setting:
    name: str
    type: Any
    default: Any
    words: Words

    @property
    def key(self) -> str:
        return self.words.key or self.name

    @property
    def is_optional(self) -> bool:
        return get_origin(self.type) is UnionType and NoneType in get_args(self.type)

    @property
    def value_type(self) -> Any:
        """Its type, apart from any `| None`."""
        if not self.is_optional:
            return self.type
        return next(each for each in get_args(self.type) if each is not NoneType)

    def check(self, value: Any) -> None:
        bounds = self.words.bounds
        if bounds and value is not None and not bounds[0] <= value <= bounds[1]:
            raise InputError(
                message(
                    "{setting} must be from {low} to {high}, not {value}.",
                    setting=self.words.title,
                    low=bounds[0],
                    high=bounds[1],
                    value=value,
                )
            )


def settings_of(group: type) -> dict[str, Setting]:
    """By name, in the order of their declaration."""
    return _declared(group)


@cache
def _declared(group: Any) -> dict[str, Setting]:
    types = get_type_hints(group)
    return {
        each.name: Setting(each.name, types[each.name], each.default, each.metadata["words"])
        for each in fields(group)
        if "words" in each.metadata
    }


def words_of(group: type, name: str) -> Words:
    return settings_of(group)[name].words


def changed_settings(group: Any) -> dict[str, Any]:
    """The values that are not the defaults."""
    values = ((each, getattr(group, name)) for name, each in settings_of(type(group)).items())
    return {each.name: value for each, value in values if value != each.default}


def changed_options(group: Any) -> dict[str, Any]:
    """The same, by their options and as those take them."""
    return {
        option: value.value if isinstance(value, Enum) else value
        for name, value in changed_settings(group).items()
        if (option := words_of(type(group), name).option)
    }
