"""Standard output and standard error, whose failures decide the exit status."""

import io
import sys
from typing import TextIO

CANNOT_WRITE = 2
READER_LEFT = 141


class WatchedStream(io.TextIOWrapper):
    """It keeps a failure for later. Raised, it would be a traceback, or be hidden by argparse."""

    failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            super().write(text)
        except OSError as error:
            self.failure = error
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self.failure = error


def watch_streams() -> None:
    sys.stdout, sys.stderr = _watched(sys.stdout), _watched(sys.stderr)


def flush_streams(status: int) -> int:
    """The status to leave with: this one, unless something that was printed did not arrive."""
    output_failure = _flushed(sys.stdout)
    if output_failure and not isinstance(output_failure, BrokenPipeError):
        from pcagui.text.message import tr  # Nothing slow loads before Ctrl+C is handled.

        reason = str(output_failure.strerror or output_failure)
        problem = tr("Cannot write to standard output: {reason}.", reason=reason)
        print("pcagui:", problem, file=sys.stderr)
    error_failure = _flushed(sys.stderr)
    failure = output_failure or error_failure
    if failure is None:
        return status
    return READER_LEFT if isinstance(failure, BrokenPipeError) else CANNOT_WRITE


def _watched(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):  # With no console, there is none.
        return stream
    return WatchedStream(
        stream.buffer,
        # Windows would give a pipe or a file its old code page, which lacks most characters.
        "utf-8" if sys.platform == "win32" else stream.encoding,
        errors="backslashreplace",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


def _flushed(stream: TextIO | None) -> OSError | None:
    if stream:
        stream.flush()
    return stream.failure if isinstance(stream, WatchedStream) else None
