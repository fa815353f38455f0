"""Each guess about a column: the role that it gives, and the sentence that tells the user why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pcagui.data.dataset import Role
from pcagui.data.table_shapes import long_form_message
from pcagui.text.message import Message, message, plural
from pcagui.text.wording import named


@dataclass(frozen=True)
class RoleGuess:
    role: Role
    reason: Callable[[Sequence[str]], Message]
    """The sentence for the columns of these names."""
    shares_note: bool = False
    """Whether one note may name several columns. Otherwise `reason` gets one name."""
    is_common: bool = False
    """Whether a table may have dozens, so that even columns of numbers share the note."""


GUESSES = {
    "text": RoleGuess(
        Role.LABEL,
        lambda names: plural(
            "{names} holds text, so it is a label.",
            "{names} hold text, so they are labels.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "date": RoleGuess(
        Role.LABEL,
        lambda names: plural(
            "{names} holds dates or times, so it is a label.",
            "{names} hold dates or times: they are labels.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "names": RoleGuess(
        Role.ROW_NAME,
        lambda names: message(
            "{name} has a different text in every row, so it names the rows.", name=named(names)
        ),
    ),
    "index": RoleGuess(
        Role.ROW_NAME,
        lambda names: message(
            "{name} is a running index or an id, so it names the rows.", name=named(names)
        ),
    ),
    "id": RoleGuess(
        Role.LABEL,
        lambda names: plural(
            "{names} is an id, so it is a label.",
            "{names} are ids, so they are labels.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "class": RoleGuess(
        Role.LABEL,
        lambda names: message(
            "{name} holds a few class codes, so it is a label.", name=named(names)
        ),
    ),
    "category": RoleGuess(
        Role.LABEL,
        lambda names: message(
            "{name} is stored as a category, so it is a label.", name=named(names)
        ),
    ),
    "coded": RoleGuess(
        Role.LABEL,
        lambda names: plural(
            "{names} has value labels that seem to name categories, so it is a label.",
            "{names} have value labels that seem to name categories, so they are labels.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
        is_common=True,
    ),
    "rating": RoleGuess(
        Role.ANALYSED,
        lambda names: plural(
            "{names} has value labels that seem to be a rating scale, so its codes are analysed.",
            "{names} have value labels that seem to be rating scales, so their codes are analysed.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
        is_common=True,
    ),
    "choices": RoleGuess(
        Role.LABEL,
        lambda names: plural(
            "{names} holds lists of ticked choices, not decimals, so it is a label.",
            "{names} hold lists of ticked choices, not decimals, so they are labels.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "answers": RoleGuess(
        Role.LABEL,
        lambda names: message(
            "{name} is the only column of worded answers, so it is a label.", name=named(names)
        ),
    ),
    "empty": RoleGuess(
        Role.IGNORED,
        lambda names: plural(
            "{names} has no values, so it is left out.",
            "{names} have no values, so they are left out.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "aside": RoleGuess(
        Role.IGNORED,
        lambda names: plural(
            "{names} has no name and few values, so it is left out as a note beside the table.",
            "{names} have no name and few values, so they are left out as notes beside the table.",
            len(names),
            names=named(names),
        ),
        shares_note=True,
    ),
    "long": RoleGuess(Role.ANALYSED, lambda names: long_form_message(names[0])),
    "long?": RoleGuess(Role.ANALYSED, lambda names: long_form_message(names[0])),
    "id?": RoleGuess(
        Role.ANALYSED,
        lambda names: message("{name} is analysed, but it looks like an id.", name=named(names)),
    ),
    "year?": RoleGuess(
        Role.ANALYSED,
        lambda names: message("{name} is analysed, but it looks like a year.", name=named(names)),
    ),
    "codes?": RoleGuess(
        Role.ANALYSED,
        lambda names: message(
            "{name} is analysed, but its few whole numbers may be class codes.", name=named(names)
        ),
    ),
    "index?": RoleGuess(
        Role.ANALYSED,
        lambda names: message(
            "{name} is analysed, but it counts up like an index.", name=named(names)
        ),
    ),
}
