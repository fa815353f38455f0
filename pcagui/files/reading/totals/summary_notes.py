"""What the user is told about rows that sum up others."""

from collections.abc import Mapping

from pcagui.files.reading.places import opening_place
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, named, numbered

KEEP_TOTALS = remedy(message("Keep as data"), keep_totals=True)


def summary_note(names: Mapping[int, str], noun: RowNoun) -> Note:
    """`names` says what each skipped line is called, if anything."""
    called = list(dict.fromkeys(filter(None, (names[line] for line in sorted(names)))))
    places = numbered(noun, sorted(names))
    if called:
        text = message(
            "Skipped {places} as a summary of the rest: {names}.",
            places=places,
            names=named(called),
        )
    else:
        text = message(
            "Skipped {places} as a summary of the rest: sums or means of the columns.",
            places=places,
        )
    return Note(text, KEEP_TOTALS)


def kept_total_note(names: Mapping[int, str], noun: RowNoun) -> Note:
    """For the lines that are called a total, but do not add up."""
    text = message(
        "{names} on {places} may be no sample. It was kept, because its numbers are not the "
        "sums of the rows next to it.",
        names=named(list(dict.fromkeys(names.values()))),
        places=numbered(noun, list(names)),
    )
    return Note(text, doubt=True)


def found_too_late(line: int, noun: RowNoun) -> InputError:
    text = message(
        "{place} holds the sums of other rows, which cannot be set aside in a file that is read "
        "in batches. Read it whole, remove such rows, or keep them as data.",
        place=opening_place(noun, line),
    )
    return InputError(text, KEEP_TOTALS)
