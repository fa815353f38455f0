"""Make every error in a sheet's XML read as a missing cell."""

import re

XLSX_UNKNOWN_ERROR = re.compile(
    rb"""
    (?P<before>
        \ t=["']e["'] [^<>]* (?<!/)>          # the end of an error cell's tag
        (?: (?!</(?:\w+:)?c>) . )*?           # its formula, if it has one
        <(?:\w+:)?v (?:\ [^<>/]*)? >
    )
    (?! \#(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!) < ) [^<]+
    """,
    re.VERBOSE | re.DOTALL,
)
ODS_ERROR = b'value-type="error"'
ODS_ERROR_CELL = re.compile(
    rb"<table:table-cell(?P<attributes> [^>]*%s[^>]*?)(?:/>|>.*?</table:table-cell>)" % ODS_ERROR,
    re.DOTALL,
)
ODS_REPEATS = re.compile(rb' table:number-columns-repeated="[0-9]+"')


def xlsx_errors_as_missing(sheet: bytes) -> bytes:
    """The reader knows the seven oldest errors, and refuses a sheet with any other."""
    return XLSX_UNKNOWN_ERROR.sub(rb"\g<before>#N/A", sheet)


def ods_errors_as_missing(content: bytes) -> bytes:
    """The reader would give an error's text, or the 0 that some programs save beside it."""
    return ODS_ERROR_CELL.sub(_emptied, content) if ODS_ERROR in content else content


def _emptied(cell: re.Match[bytes]) -> bytes:
    repeats = ODS_REPEATS.search(cell["attributes"])
    return b"<table:table-cell%s/>" % (repeats[0] if repeats else b"")
