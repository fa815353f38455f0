"""Guess a text's encoding with one call to chardet, and find a word that shows the guess."""

import re
from itertools import islice

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
EUROPEAN = ["cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254"]
EAST_ASIAN = ["gb18030", "big5", "cp932", "cp949"]
SAMPLE_BYTES = 2**17
MOST_CELLS = 5000
MOST_PLAIN_WORDS = 100
PLAIN_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[A-Za-z][a-z]{2,}(?![A-Za-z\x80-\xff])")
CELL = re.compile(rb"[^,;\t\r\n]+[,;\t\r\n]?")
SIGNS = "°±µ€‰’–".encode("cp1252")
SIGNS_OR_LETTERS = "²³£Å".encode("cp1252")
LONE_SIGN = re.compile(
    rb"(?<![\x80-\xff])(?:[%s]|[%s](?![A-Za-z]))(?![\x80-\xff])" % (SIGNS, SIGNS_OR_LETTERS)
)
"""It says nothing of the language, but chardet would take "cm³" for the Polish "cmł"."""
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
WORD = re.compile(r'[^\s,;|"]*[^\x00-\x7f][^\s,;|"]*', re.ASCII)
WORD_REACH = 30


def detect_encoding(piece: bytes) -> str | None:
    """None for binary data."""
    import chardet  # Most tables are plain ASCII, and are spared its import.

    # UTF-16 and UTF-32 are told by where their zero bytes fall, so none may be taken out.
    has_zeros = b"\0" in piece
    encoding = chardet.detect(
        piece[:SAMPLE_BYTES] if has_zeros or piece.isascii() else _telling_words(piece),
        include_encodings=[*UNICODE, *EUROPEAN, *EAST_ASIAN],
        empty_input_encoding="cp1252",
        compat_names=False,
    )["encoding"]
    return "utf-8" if encoding and piece.isascii() and not has_zeros else encoding


def _telling_words(piece: bytes) -> bytes:
    """The words of a table, once each. Its digits and repeated labels would drown them."""
    lines = (line for line in piece.splitlines(keepends=True) if not line.isascii())
    cells = (cell for line in lines for cell in CELL.findall(line) if not cell.isascii())
    distinct = dict.fromkeys(LONE_SIGN.sub(b"", cell) for cell in islice(cells, MOST_CELLS))
    accented = [cell for cell in distinct if not cell.isascii()]
    if not accented:
        return b""
    # These tell French from Czech, whose accents are the same bytes.
    plain = islice(dict.fromkeys(PLAIN_WORD.findall(piece, 0, SAMPLE_BYTES)), MOST_PLAIN_WORDS)
    # A byte order mark must stay first, and a character that was cut in two must stay last.
    return b"".join([*accented[:-1], *(word + b" " for word in plain), accented[-1]])


def first_non_ascii_word(text: str) -> str | None:
    if text.isascii() or not (first := NOT_ASCII.search(text)):
        return None
    word = WORD.search(text, max(0, first.start() - WORD_REACH), first.end() + WORD_REACH)
    return word[0] if word else None
