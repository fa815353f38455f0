"""One of several files that are read as one table."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from pcagui.data.read_options import ReadOptions
from pcagui.files.reading.cells import Cells
from pcagui.text.message import Message, message, plural
from pcagui.text.notes import InputError, Note, Remedy
from pcagui.text.wording import in_file, named, paragraph, quoted

FILE_COLUMN = "file"


@dataclass(frozen=True)
class Part:
    name: str
    """With as much of its path as tells it from the others."""
    cells: Cells
    options: ReadOptions
    """The user's, with what its format settles."""


def misfit(names: list[str], reason: Message, *remedies: Remedy) -> InputError:
    """`reason` is about the first of these files."""
    first = message("{file} does not fit with the other files.", file=names[0])
    rest = plural(
        "Nor does {files}.", "Nor do {files}.", len(names) - 1, files=named(names[1:], 10)
    )
    return InputError(paragraph(first, reason, rest if names[1:] else None), *remedies)


def differing_columns(lacking: list[str], extra: list[str]) -> Message:
    """The reason for a misfit. One of the lists may be empty."""
    findings = []
    if lacking:
        findings.append(message("It lacks {names}.", names=named(lacking)))
    if extra:
        findings.append(message("It has {names}, which they do not.", names=named(extra)))
    return paragraph(*findings)


def gathered_notes(notes: Iterable[tuple[str, Note]]) -> Iterator[Note]:
    """From each file's name and note. Those of one kind are said once, for the first file."""
    kinds: dict[Hashable, dict[str, Note]] = defaultdict(dict)
    repeats: dict[Hashable, int] = defaultdict(int)
    for file, note in notes:
        kind = _kind(note.message)
        repeats[file, kind] += 1
        kinds[kind, repeats[file, kind]][file] = note
    for found in kinds.values():
        first, *others = found
        text = in_file(first, found[first].message)
        if others:
            text = paragraph(text, message("Likewise in {files}.", files=named(others, 3)))
        yield replace(found[first], message=text)


def _kind(text: Message) -> Hashable:
    inner = (value for value in text.values.values() if isinstance(value, Message))
    return text.id, *map(_kind, inner)


def differing_units(name: str, units: dict[str, str]) -> Message:
    """`units` has the first file in each."""
    (unit, file), (other_unit, other_file), *_ = units.items()
    return message(
        "{name} is in {unit} in {file}, but in {other_unit} in {other_file}. Convert one of them.",
        name=quoted(name),
        unit=quoted(unit),
        file=file,
        other_unit=quoted(other_unit),
        other_file=other_file,
    )
