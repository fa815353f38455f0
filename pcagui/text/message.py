"""A text for the user: an id and its values, put into words only when it is shown.

As in gettext, the id is the English template. It is a whole sentence, or a whole label, and is
written out in the call so that it can be extracted.
"""

import gettext
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

PLACEHOLDER = re.compile(r"\{(\w+)(?::([,+z]*(?:\.[0-9]{1,2})?[defg%]?))?\}")
"""A name, and perhaps a format for a number. Templates come from files too, so that is all."""
CONTEXT_END = "\x04"
"""As in a compiled catalogue."""

_translations = gettext.NullTranslations()


def use_translations(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


@dataclass(frozen=True)
class Message:
    id: str
    values: Mapping[str, "Value"] = field(default_factory=dict, hash=False)
    plural_id: str | None = None
    """With one, the value `count` chooses between the forms."""

    def __str__(self) -> str:
        count = self.values.get("count")
        if self.plural_id is not None and isinstance(count, int):
            template = _translations.ngettext(self.id, self.plural_id, count)
        else:
            template = _translations.gettext(self.id)
        return PLACEHOLDER.sub(self._filled, template.rpartition(CONTEXT_END)[2])

    def _filled(self, placeholder: re.Match[str]) -> str:
        value = self.values.get(placeholder[1], placeholder[0])
        if isinstance(value, int | float):
            return format(value, placeholder[2] or "")
        return _listed(value) if isinstance(value, tuple) else str(value)


Text: TypeAlias = Message | str
"""What a label can show. A plain string is the user's own text, or a symbol such as PC1."""
Value: TypeAlias = Message | str | int | float | tuple[Message | str, ...]
"""A tuple is shown as a list: "a, b and c"."""


def message(id: str, /, **values: Value) -> Message:
    return Message(id, values)


def in_context(context: str, id: str, /) -> Message:
    """For an English word that has another meaning elsewhere."""
    return Message(context + CONTEXT_END + id)


def plural(one: str, many: str, count: int, /, **values: Value) -> Message:
    return Message(one, {"count": int(count), **values}, many)


def tr(id: str, /, **values: Value) -> str:
    """The words at once, for a widget. Never at import, when the language is not yet known."""
    return str(Message(id, values))


def _listed(items: tuple[Text, ...]) -> str:
    if len(items) < 2:
        return "".join(map(str, items))
    first = str(items[0])
    for item in items[1:-1]:
        first = tr("{first}, {next}", first=first, next=item)
    return tr("{first} and {last}", first=first, last=items[-1])
