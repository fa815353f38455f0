"""What was guessed, set aside, filled in or is doubtful, and what the user can do about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pcagui.core.basics import InputError


@dataclass(frozen=True)
class Remedy:
    title: str
    option: str
    """The same remedy on the command line."""
    target: Literal["recipe", "roles", "reading"]
    changes: Mapping[str, Any] = field(default_factory=dict)
    """New values, by field or by column. With none, the user is shown the choices."""


@dataclass(frozen=True)
class Note:
    text: str
    remedy: Remedy | None = None
    doubt: bool = False
    """Whether the result may be wrong unless the user looks."""

    def __str__(self) -> str:
        if self.remedy is None:
            return self.text
        return f"{self.text} [{self.remedy.title}: {self.remedy.option}]"


class RemediableError(InputError):
    def __init__(self, message: str, remedy: Remedy) -> None:
        super().__init__(message)
        self.remedy = remedy
