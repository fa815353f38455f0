"""Bytes in any encoding, as UTF-8 chunks of whole lines."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, Self

from pcagui.files.reading.formats.encoding import detect_encoding, first_non_ascii_word
from pcagui.files.reading.size_limits import check_unpacked
from pcagui.text.message import message
from pcagui.text.notes import InputError, Note, remedy
from pcagui.text.wording import RowNoun, quoted

CHUNK_BYTES = 2**24
LOOKAHEAD_BYTES = 2**16
LONGEST_LINE = 2**26
QUOTED_LINES = 100
"""How far a chunk's end moves back to stay out of a quoted cell with line breaks."""
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e]")
"""Marks of byte order and direction, which come along with cells copied from a web page."""
BINARY = message("The file holds binary data, not a table as text.")
CHOOSE_ENCODING = remedy(message("Choose another encoding"), encoding=None)


@dataclass
class TextFile:
    """A text that can be read from its start again and again."""

    open: Callable[[], BinaryIO]
    size: int
    encoding: str | None = None
    """Left open until the first byte that is not plain ASCII, which may come late."""
    line_noun: RowNoun = RowNoun.LINE
    whole: bool = True
    """Whether all of it will be kept, and so must fit in memory."""
    example: str | None = None
    """The first word decoded that is not plain ASCII."""

    @classmethod
    def of(cls, text: str, line_noun: RowNoun = RowNoun.LINE) -> Self:
        data = text.encode(errors="replace")
        return cls(lambda: io.BytesIO(data), len(data), "utf-8", line_noun)

    def encoding_note(self) -> Note | None:
        """For what has been read so far. Unicode and plain ASCII leave no doubt, and get none."""
        if self.encoding is None or self.example is None:
            return None
        if codecs.lookup(self.encoding).name.startswith("utf"):
            return None
        return Note(
            message(
                "The text was read as {encoding}, which gives {word}.",
                encoding=self.encoding,
                word=quoted(self.example),
            ),
            CHOOSE_ENCODING,
        )

    def chunks(self, size: int = CHUNK_BYTES) -> Iterator[bytes]:
        rest = b""
        for piece in self._pieces(size):
            end = _last_record_end(piece, rest)
            if end:
                yield rest + piece[:end]
                rest = piece[end:]
                continue
            rest += piece
            if len(rest) > LONGEST_LINE:
                raise InputError(
                    message(
                        "A line is over {size} MB long: it is no table.", size=LONGEST_LINE >> 20
                    )
                )
        if rest := rest.rstrip(b"\x1a"):  # DOS programs end a file with this.
            yield rest + b"\n"

    def _pieces(self, size: int) -> Iterator[bytes]:
        decoder: codecs.IncrementalDecoder | None = None
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        unpacked = 0
        with self.open() as stream:
            while piece := stream.read(_to_line_end(stream, size)):
                unpacked += len(piece)
                if self.whole:
                    check_unpacked(max(unpacked, self.size))
                plain = piece.isascii() and b"\0" not in piece and b"\n" in piece
                if plain and decoder is None and self.encoding in (None, "utf-8"):
                    yield piece
                    continue
                self.encoding = self.encoding or detect_encoding(piece)
                if self.encoding is None:
                    raise InputError(BINARY)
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
                message(
                    "The file is not all {encoding} text: it may be damaged, or in another "
                    "encoding.",
                    encoding=str(self.encoding),
                ),
                CHOOSE_ENCODING,
            ) from error
        if "\0" in text:
            raise InputError(BINARY)
        text = INVISIBLE.sub("", newlines.decode(text, final=not piece))
        self.example = self.example or first_non_ascii_word(text)
        return text.encode(errors="replace")


def _to_line_end(stream: BinaryIO, size: int) -> int:
    """`size`, grown to end with a line. Such a piece is a chunk as it is, and needs no copying."""
    if not isinstance(stream, io.BufferedReader):
        return size
    start = stream.tell()
    stream.seek(start + size)
    size += len(stream.readline(LOOKAHEAD_BYTES))
    stream.seek(start)
    return size


def _last_record_end(piece: bytes, before: bytes) -> int:
    end = last = piece.rfind(b"\n") + 1
    if b'"' not in piece and b'"' not in before:
        return last
    quotes = before.count(b'"') + piece.count(b'"', 0, end)
    for _ in range(QUOTED_LINES):
        if quotes % 2 == 0 and end:
            return end
        start = piece.rfind(b"\n", 0, max(end - 1, 0)) + 1
        quotes -= piece.count(b'"', start, end)
        end = start
    return last  # The odd quote is an inch mark or a slip, and opens no cell.
