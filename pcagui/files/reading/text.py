"""Bytes in any encoding, as UTF-8 chunks of whole lines."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, Self

from pcagui.core.basics import InputError
from pcagui.files.reading.limits import check_unpacked

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "gb18030"]
CHUNK_BYTES = 2**24
SAMPLE_BYTES = 2**16
LONGEST_LINE = 2**26
QUOTED_LINES = 100
"""How far a chunk's end moves back to stay out of a quoted cell with line breaks."""
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e]")
"""Marks of byte order and direction, which come along with cells copied from a web page."""


@dataclass
class Text:
    """A text that can be read from its start again and again."""

    open: Callable[[], BinaryIO]
    size: int
    encoding: str | None = None
    """Left open until the first byte that is not plain ASCII, which may come late."""
    line_noun: str = "line"
    whole: bool = True
    """Whether all of it will be kept, and so must fit in memory."""

    @classmethod
    def of(cls, text: str, line_noun: str = "line") -> Self:
        data = text.encode(errors="replace")
        return cls(lambda: io.BytesIO(data), len(data), "utf-8", line_noun)

    def chunks(self, size: int = CHUNK_BYTES) -> Iterator[bytes]:
        rest = b""
        for piece in self._pieces(size):
            end = _last_record_end(piece, rest)
            if end:
                yield rest + piece[:end]
                rest = piece[end:]
            elif len(rest := rest + piece) > LONGEST_LINE:
                raise InputError(f"A line is over {LONGEST_LINE >> 20} MB long: it is no table.")
        if rest := rest.rstrip(b"\x1a"):  # DOS programs end a file with this.
            yield rest + b"\n"

    def _pieces(self, size: int) -> Iterator[bytes]:
        decoder: codecs.IncrementalDecoder | None = None
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        unpacked = 0
        with self.open() as stream:
            while piece := stream.read(_to_line_end(stream, size)):
                unpacked += len(piece)
                check_unpacked(max(unpacked, self.size) if self.whole else 0)
                plain = piece.isascii() and b"\0" not in piece and b"\n" in piece
                if plain and decoder is None and self.encoding in (None, "utf-8"):
                    yield piece
                    continue
                self.encoding = self.encoding or _detect(piece)
                decoder = decoder or codecs.getincrementaldecoder(self.encoding)()
                yield self._recode(decoder, newlines, piece)
            if decoder:
                yield self._recode(decoder, newlines, b"")

    def _recode(
        self,
        decoder: codecs.IncrementalDecoder,
        newlines: io.IncrementalNewlineDecoder,
        piece: bytes,
    ) -> bytes:
        try:
            text = decoder.decode(piece, final=not piece)
        except UnicodeError as error:
            raise InputError(
                f"The file is not all {self.encoding} text: it may be damaged, or in another "
                "encoding, which --encoding can name."
            ) from error
        if "\0" in text:
            raise InputError("The file holds binary data, not a table as text.")
        text = newlines.decode(text, final=not piece)
        return INVISIBLE.sub("", text).encode(errors="replace")


def _to_line_end(stream: BinaryIO, size: int) -> int:
    """A piece of a file that ends with a line is a chunk as it is, and needs no copying."""
    if not isinstance(stream, io.BufferedReader):
        return size
    start = stream.tell()
    stream.seek(start + size)
    size += len(stream.readline(SAMPLE_BYTES))
    stream.seek(start)
    return size


def _detect(piece: bytes) -> str:
    import chardet  # Most tables are plain ASCII, and are spared its import.

    starts = range(0, len(piece), SAMPLE_BYTES)
    start = next((i for i in starts if not piece[i : i + SAMPLE_BYTES].isascii()), 0)
    sample = piece[start : start + 2 * SAMPLE_BYTES]
    encoding = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("The file holds binary data, not a table as text.")
    return "utf-8" if sample.isascii() and b"\0" not in sample else encoding


def _last_record_end(piece: bytes, before: bytes) -> int:
    end = last = piece.rfind(b"\n") + 1
    if b'"' not in piece and b'"' not in before:
        return last
    quotes = before.count(b'"') + piece.count(b'"', 0, end)
    for _ in range(QUOTED_LINES):
        if quotes % 2 == 0 and end:
            return end
        start = piece.rfind(b"\n", 0, max(end - 1, 0)) + 1
        quotes, end = quotes - piece.count(b'"', start, end), start
    return last  # The odd quote is an inch mark or a slip, and opens no cell.
