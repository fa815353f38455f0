"""What the user said about how to read a table."""

import codecs
import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from pcagui.data.dataset import Dataset, Role
from pcagui.data.settings import Section, Words, setting
from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import named, quoted

SPACES = " "
"""The delimiter that stands for any run of spaces and tabs."""
GAPS = "  "
"""The delimiter that stands for a tab or at least two spaces, so that a cell can hold one."""
DELIMITER_NAMES = {
    ",": "comma",
    ";": "semicolon",
    "\t": "tab",
    "|": "pipe",
    SPACES: "space",
    GAPS: "gap",
}
ROLE_OPTIONS = {
    Role.LABEL: "label",
    Role.IGNORED: "ignore",
    Role.ANALYSED: "use",
    Role.ROW_NAME: "row_name",
}


def _columns(tip: Message, option: str) -> tuple[str, ...]:
    return setting((), Words(message("Column roles"), tip, option=option, metavar="COLUMN"))


def widening_text(names: Iterable[str]) -> str:
    """As a line of CSV, so that a name can hold a comma."""
    text = io.StringIO()
    csv.writer(text).writerow(names)
    return text.getvalue().removesuffix("\r\n")


def widening_names(text: str) -> tuple[str, ...]:
    """The columns that name the rows, then that of the variables, and last that of the values."""
    try:
        names = tuple(next(csv.reader([text], skipinitialspace=True), []))
    except csv.Error:
        names = ()
    if len(names) < 3 or len(set(names)) < len(names):
        raise InputError(
            message(
                "Widening takes three different columns, for the rows, the columns and the "
                "values, not {names}.",
                names=quoted(text),
            )
        )
    return names


def _widening_sentence(widen: str | None) -> Message | None:
    if widen is None:
        return None
    *keys, variable, value = widening_names(widen)
    return message(
        "The values of {value} were arranged with one observation for each {keys} and one "
        "variable for each {variable}.",
        value=quoted(value),
        keys=named(keys),
        variable=quoted(variable),
    )


def _averaging_sentence(is_on: bool) -> Message | None:
    return message("Repeated measurements were averaged.") if is_on else None


@dataclass(frozen=True)
class ReadOptions:
    """None means: work it out."""

    delimiter: str | None = setting(
        None,
        Words(
            message("Delimiter"),
            message("What stands between the cells"),
            choices={
                ",": message("Comma"),
                ";": message("Semicolon"),
                "\t": message("Tab"),
                "|": message("Vertical bar"),
                ":": message("Colon"),
                SPACES: message("Spaces"),
                GAPS: message("Two or more spaces"),
            },
            section=Section.IMPORT,
            option="delimiter",
            metavar="CHARACTER|comma|semicolon|tab|pipe|space|gap",
        ),
    )
    decimal: str | None = setting(
        None,
        Words(
            message("Decimal"),
            message("What stands before the decimals of a number"),
            choices={".": message("Point: 1,234.5"), ",": message("Comma: 1.234,5")},
            section=Section.IMPORT,
            option="decimal",
            metavar=".|,",
        ),
    )
    header: bool | None = setting(
        None,
        Words(
            message("Header"),
            message("Whether the table starts with the names of its columns"),
            choices={True: message("First row has names"), False: message("No header")},
            section=Section.IMPORT,
            option="header",
        ),
    )
    sheet: str | None = setting(
        None,
        Words(
            message("Sheet"),
            message("The sheet of a workbook, or the matrix of a MATLAB file"),
            section=Section.IMPORT,
            option="sheet",
            metavar="NAME|NUMBER",
        ),
    )
    skip_rows: int | None = setting(
        None,
        Words(
            message("Skip lines"),
            message("How many lines stand above the table"),
            bounds=(0, 2**31 - 1),
            section=Section.IMPORT,
            option="skip_rows",
            metavar="N",
        ),
    )
    encoding: str | None = setting(
        None,
        Words(
            message("Encoding"),
            message("How the file stores its letters, such as utf-8, cp1250 or shift_jis"),
            section=Section.IMPORT,
            option="encoding",
            metavar="NAME",
        ),
    )
    na: tuple[str, ...] = setting(
        (),
        Words(
            message("Missing"),
            message("More codes for a missing cell"),
            section=Section.IMPORT,
            option="na",
            metavar="TEXT",
        ),
    )
    transpose: bool = setting(
        False,
        Words(
            message("Samples are in columns"),
            message("Turn the table round, since its samples are in columns"),
            section=Section.IMPORT,
            option="transpose",
        ),
    )
    keep_totals: bool = setting(
        False,
        Words(
            message("Keep totals"),
            message("Analyse the rows that seem to be totals, means or tallies too"),
            section=Section.IMPORT,
            option="keep_totals",
        ),
    )
    combine: str | None = setting(
        None,
        Words(
            message("Each file is"),
            message("What each of several files holds: a part of the table, or one spectrum"),
            choices={"parts": message("Part of the table"), "spectra": message("One spectrum")},
            section=Section.IMPORT,
            option="combine",
            metavar="parts|spectra",
        ),
    )
    widen: str | None = setting(
        None,
        Words(
            message("Widen"),
            message("Turn a long table into one with a row for each sample"),
            section=Section.IMPORT,
            option="widen",
            metavar="ROW,COLUMN,VALUE",
            methods=_widening_sentence,
        ),
    )
    average_repeats: bool = setting(
        False,
        Words(
            message("Average repeats"),
            message("In widening, average the values that have the same row and column"),
            section=Section.IMPORT,
            option="average_repeats",
            methods=_averaging_sentence,
        ),
    )
    sample: int | None = setting(
        None,
        Words(
            message("Sample"),
            message("Analyse this many rows, taken at random"),
            option="sample",
            metavar="N",
        ),
    )
    seed: int = setting(0, Words(message("Seed"), bounds=(0, 2**32 - 1)))
    """Which rows the sample has."""
    label: tuple[str, ...] = _columns(message("Carry it along, but do not analyse it"), "label")
    ignore: tuple[str, ...] = _columns(message("Leave it out"), "ignore")
    use: tuple[str, ...] = _columns(message("Analyse it, whatever was guessed"), "use")
    row_name: tuple[str, ...] = _columns(message("Name the rows by it"), "row_name")
    join: tuple[str, ...] = setting(
        (),
        Words(
            message("Join labels"),
            message("Add this file's columns as labels, matched by row name"),
            option="join",
            metavar="FILE",
        ),
    )
    like: Dataset | None = field(default=None, repr=False)
    """A table to which these are further rows. It is no choice of the user's, and is not saved."""

    def __post_init__(self) -> None:
        spelled = {name: mark for mark, name in DELIMITER_NAMES.items()} | {"\\t": "\t"}
        if self.delimiter in spelled:
            object.__setattr__(self, "delimiter", spelled[self.delimiter])
        mark = self.delimiter
        is_usable = len(str(mark).encode()) == 1 and mark not in ('"', "\r", "\n")
        if mark not in (None, GAPS) and not is_usable:
            raise InputError(
                message(
                    "The delimiter must be one ASCII character or one of {names}, not {value}.",
                    names=", ".join(DELIMITER_NAMES.values()),
                    value=repr(mark),
                )
            )
        if self.decimal not in (None, ".", ","):
            raise InputError(
                message(
                    "The decimal mark must be '.' or ',', not {value}.", value=repr(self.decimal)
                )
            )
        if self.skip_rows is not None and self.skip_rows < 0:
            raise InputError(
                message("The number of rows to skip cannot be {value}.", value=self.skip_rows)
            )
        if self.sample is not None and (self.sample < 2 or self.transpose):
            raise InputError(
                message("A sample has at least 2 rows, and cannot be taken of a transposed table.")
            )
        self._check_reshaping()
        if self.sample is None:
            object.__setattr__(self, "seed", 0)
        if not 0 <= self.seed < 2**32:
            raise InputError(
                message(
                    "The seed must be from 0 to {most}, not {value}.",
                    most=2**32 - 1,
                    value=self.seed,
                )
            )
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, ValueError):
                raise InputError(
                    message("There is no encoding called {name}.", name=quoted(self.encoding))
                ) from None

    def _check_reshaping(self) -> None:
        if self.combine not in (None, "parts", "spectra"):
            raise InputError(
                message(
                    "Files are combined as “parts” or as “spectra”, not {value}.",
                    value=quoted(str(self.combine)),
                )
            )
        if self.widen is not None:
            widening_names(self.widen)
            if self.sample is not None:
                raise InputError(message("A sample cannot be taken of a table that is widened."))

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Options as a caller gives them: one value may stand for a list of one."""
        given = dict(keywords)
        for name in given.keys() & {"na", "join", *ROLE_OPTIONS.values()}:
            values = given[name] if given[name] is not None else ()
            many = isinstance(values, Iterable) and not isinstance(values, str)
            given[name] = tuple(map(str, values if many else [values]))
        if given.get("sheet") is not None:
            given["sheet"] = str(given["sheet"])
        if isinstance(given.get("widen"), list | tuple):
            given["widen"] = widening_text(given["widen"])
        return cls(**given)

    @property
    def chosen(self) -> dict[str, Any]:
        """The options that are not left to their defaults."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    def roles(self) -> dict[str, Role]:
        roles: dict[str, Role] = {}
        for role, option in ROLE_OPTIONS.items():
            for name in getattr(self, option):
                if roles.setdefault(name, role) is not role:
                    raise InputError(
                        message("Column {name} is given two roles. Choose one.", name=quoted(name))
                    )
        return roles

    def for_new_rows(self, known: Dataset) -> Self:
        """For more rows of the table that these options gave. Their layout is worked out afresh."""
        if self.decimal:
            conventions = replace(known.conventions, decimal=self.decimal, marks_seen=".,")
            known = replace(known, conventions=conventions)
        return type(self)(
            header=self.header or None,
            transpose=self.transpose,
            keep_totals=self.keep_totals,
            widen=self.widen,
            average_repeats=self.average_repeats,
            na=self.na,
            use=tuple(known.feature_names),
            like=known,
        )

    def amended(self, changes: Mapping[str, Any]) -> Self:
        """Lists, such as the missing codes, are added to; other options are replaced."""
        merged: dict[str, Any] = {
            name: tuple(dict.fromkeys([*getattr(self, name), *new]))
            if isinstance(new, tuple | list)
            else new
            for name, new in changes.items()
        }
        return replace(self, **merged)

    def fitted_to(self, dataset: Dataset) -> Self:
        """Without the roles that this reading of the table cannot give."""
        numeric = {column.name for column in dataset.columns if column.numeric}
        return self._with_only_roles(
            {
                name: role
                for name, role in self.roles().items()
                if name in dataset.file_columns
                or (name in dataset and (role is not Role.ANALYSED or name in numeric))
            }
        )

    def with_roles(self, changes: Mapping[str, Role]) -> Self:
        roles = {name: role for name, role in self.roles().items() if name not in changes}
        if Role.ROW_NAME in changes.values():
            roles |= dict.fromkeys(roles.keys() & self.row_name, Role.LABEL)
        return self._with_only_roles(roles | dict(changes))

    def _with_only_roles(self, roles: Mapping[str, Role]) -> Self:
        chosen: dict[str, Any] = {
            option: tuple(name for name in roles if roles[name] is role)
            for role, option in ROLE_OPTIONS.items()
        }
        return replace(self, **chosen)
