"""The values that messages are filled with: names, lists, places and shares."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import reduce

from pcagui.text.message import Message, Text, message, plural


class RowNoun(StrEnum):
    """What the source of a table has for each of its rows."""

    LINE = "line"
    ROW = "row"
    FILE_COLUMN = "file column"


def shortened(text: str, length: int = 40) -> str:
    """The text on one line, cut to `length` characters."""
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> Message:
    return message("“{text}”", text=shortened(text, 60))


def listed(items: Iterable[Text], total: int | None = None) -> Message:
    """As in "a, b and c", or "a, b and 7 more" when `total` counts more than are given."""
    shown = tuple(items)
    if total is not None and total > len(shown):
        shown += (plural("{count:,} more", "{count:,} more", total - len(shown)),)
    return message("{items}", items=shown)


def with_comma(first: Text, second: Text) -> Message:
    """To reduce a list with, where it takes no "and"."""
    return message("{first}, {next}", first=first, next=second)


def named(names: Sequence[str], most: int = 6) -> Message:
    return listed(map(quoted, names[:most]), len(names))


def in_file(file: Text, text: Message) -> Message:
    """For a note or an error that is about one of several files."""
    return message("In {file}: {note}", file=file, note=text)


def sentences(*parts: Message | None) -> Message | None:
    """Those that there are, one after another."""
    present = [part for part in parts if part]
    return paragraph(*present) if present else None


def paragraph(first: Message, *rest: Message | None) -> Message:
    def joined(before: Message, after: Message) -> Message:
        return message("{sentence} {next}", sentence=before, next=after)

    return reduce(joined, filter(None, rest), first)


def numbered(noun: RowNoun, numbers: Sequence[int], most: int = 5) -> Message:
    """As in "line 3", "lines 3 to 9" or "lines 3, 8 and 12"."""
    count = len(numbers)
    which = listed(map(str, numbers[:most]), count)
    if count > 2 and numbers[-1] - numbers[0] == count - 1:
        which = span(str(numbers[0]), str(numbers[-1]))
    match noun:
        case RowNoun.LINE:
            return plural("line {which}", "lines {which}", count, which=which)
        case RowNoun.ROW:
            return plural("row {which}", "rows {which}", count, which=which)
        case RowNoun.FILE_COLUMN:
            return plural("file column {which}", "file columns {which}", count, which=which)


def span(first: str, last: str) -> Message:
    return message("{first} to {last}", first=first, last=last)


def percent(share: float) -> Text:
    """One decimal, or more where that would show a part as nothing or as everything."""
    if 0 < share < 0.0005:
        return f"{100 * share:.1g}%"
    if 0.99995 <= share < 1 - 1e-12:
        return message("over 99.99%")
    return f"{100 * share:.2f}%" if 0.9995 <= share < 0.99995 else f"{100 * share:.1f}%"


def component_name(index: int) -> str:
    """The same in every language, since it heads the columns of exports."""
    return f"PC{index + 1}"
