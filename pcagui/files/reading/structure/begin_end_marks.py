"""The lines with which some programs mark where their table begins and ends."""

import io
import re
from itertools import accumulate


def _line(words: bytes) -> re.Pattern[bytes]:
    """A line of these words alone, perhaps in signs such as >>> or padded with delimiters."""
    signs = rb"[^a-z0-9\n\x80-\xff]"
    words = words.replace(b"DATA", rb"(?:data|table|spectr(?:um|a)|values|matrix|results)")
    words = words.replace(b"WORDS", rb"(?:[a-z]{1,20}[ _-]){0,3}")
    return re.compile(
        rb"^%s{0,40}(?:%s)%s*\n" % (signs, words, signs), re.IGNORECASE | re.MULTILINE
    )


BEGIN = _line(
    rb"(?:begin|start)[ _-]?WORDSDATA|WORDSDATA[ _-]?(?:begin|start)|end[ _-](?:of[ _-])?header"
    rb"|(?<=[\[@])data|xydata|(?<=[^\w\s\"])begin"
)
END = _line(rb"end[ _-]?WORDSDATA|WORDSDATA[ _-]?end|end|(?<=\[)[a-z][a-z ]{1,40}(?=\])")


def begin_mark(text: bytes) -> re.Match[bytes] | None:
    """The first that has rows of numbers under it."""
    # A search would try every byte of a long line.
    starts = accumulate(map(len, io.BytesIO(text)), initial=0)
    for mark in filter(None, (BEGIN.match(text, start) for start in starts)):
        within = text[mark.end() : find_end_mark(text, mark.end())]
        if sum(bool(re.search(b"[0-9]", line)) for line in within.split(b"\n", 100)[:100]) > 1:
            return mark
    return None


def find_end_mark(chunk: bytes, start: int = 0) -> int:
    """Where the first end mark stands, or else the chunk's length."""
    match = END.search(chunk, start)
    return match.start() if match else len(chunk)
