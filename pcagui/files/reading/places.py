"""Point to one line of a file, in a note or an error."""

from pcagui.text.message import Message, message
from pcagui.text.notes import Remedy, remedy
from pcagui.text.wording import RowNoun, numbered


def place_of(noun: RowNoun, line: int) -> Message:
    """Such as "line 3"."""
    return numbered(noun, [line])


def opening_place(noun: RowNoun, line: int) -> Message:
    """Such as "Line 3", to open a sentence."""
    match noun:
        case RowNoun.LINE:
            return message("Line {number}", number=line)
        case RowNoun.ROW:
            return message("Row {number}", number=line)
        case RowNoun.FILE_COLUMN:
            return message("File column {number}", number=line)


def skipping_remedies(title: Message, noun: RowNoun, lines: int) -> list[Remedy]:
    """To skip so many lines. There is none for the columns of a transposed file."""
    return [] if noun is RowNoun.FILE_COLUMN else [remedy(title, skip_rows=lines)]
