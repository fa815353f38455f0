"""What was guessed, set aside, filled in or is doubtful, and what the user can do about it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from pcagui.text.message import Message, tr
from pcagui.text.shell import command_line

OptionValue: TypeAlias = str | int | bool | tuple[str, ...] | None
MOST_OPTIONS_SHOWN = 3


@dataclass(frozen=True)
class Remedy:
    """A link in the window, and options on the command line."""

    title: Message
    options: Mapping[str, OptionValue] = field(hash=False)
    """By their keywords, as in `skip_rows`. None leaves the value for the user to choose."""

    def __str__(self) -> str:
        words = [word for name, value in self.options.items() for word in as_options(name, value)]
        if len(words) > MOST_OPTIONS_SHOWN and "step" not in self.options:
            words[MOST_OPTIONS_SHOWN:] = ["…"]
        return tr("[{remedy}: {options}]", remedy=self.title, options=" ".join(words))


def remedy(title: Message, /, **options: OptionValue) -> Remedy:
    return Remedy(title, options)


def as_options(name: str, value: OptionValue) -> Iterator[str]:
    """As they are typed in a shell."""
    if value is None:
        yield f"{flag_of(name)} …"
    else:
        for each in value if isinstance(value, tuple) else [value]:
            yield command_line(option_words(name, each))


def option_words(name: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")]
    text = str(value)
    if not text or text.startswith("-"):  # Windows PowerShell drops an empty word.
        return [f"{flag_of(name)}={text}"]
    return [flag_of(name), text]


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


@dataclass(frozen=True)
class Note:
    message: Message
    remedy: Remedy | None = None
    doubt: bool = False
    """Whether the result may be wrong unless the user looks."""

    @property
    def text(self) -> str:
        return str(self.message)

    def __str__(self) -> str:
        return f"{self.text} {self.remedy}" if self.remedy else self.text


class InputError(ValueError):
    """Input that cannot be analysed. The window shows `message`, with a link for a remedy."""

    def __init__(self, message: Message, *remedies: Remedy) -> None:
        super().__init__(message)
        self.message, self.remedies = message, remedies

    def __str__(self) -> str:
        return " ".join(map(str, [self.message, *self.remedies]))
