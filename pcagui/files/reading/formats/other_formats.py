"""Refuse a file that is no table, and say what it is."""

import re

from pcagui.text.message import Message, message
from pcagui.text.notes import InputError
from pcagui.text.wording import paragraph

PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00"
PDF = rb"%PDF-"
ARCHIVE = rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd"
MARKUP = rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|head|meta)"
JSON = rb'\s*(\[\s*)?\{\s*"'
BRACKETED_LIST = rb"\s*\[[\s\[]*-?[\d.]+, ?-?\d"
OTHER_PROGRAM = rb"ARROW1\x00|\x89HDF|SQLite format"


def refuse_other_formats(file: str, first_bytes: bytes) -> None:
    for pattern, finding in _findings(file).items():
        if re.match(pattern, first_bytes):
            raise InputError(paragraph(finding, message("Save the table as CSV or xlsx.")))


def _findings(file: str) -> dict[bytes, Message]:
    return {
        PICTURE: message("{file} is a picture, not a table.", file=file),
        PDF: message("{file} is a PDF document, not a table.", file=file),
        ARCHIVE: message("{file} is a binary archive, not a table.", file=file),
        MARKUP: message("{file} is an HTML or XML page, not a table.", file=file),
        JSON: message("{file} is JSON, not a table.", file=file),
        BRACKETED_LIST: message("{file} is a list in brackets, not a table.", file=file),
        OTHER_PROGRAM: message("{file} is another program's binary file, not a table.", file=file),
    }
