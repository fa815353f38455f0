"""The command line: arguments in, files out."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pcagui.cli.interrupts import INTERRUPTED, handle_interrupts
from pcagui.cli.standard_streams import flush_streams, watch_streams

QUIET_ALLOCATIONS = 500_000


def main(arguments: Sequence[str]) -> int:
    """Each command imports only what it needs: `fit` never loads Qt."""
    # These load numpy, which must wait until `run` is ready for Ctrl+C.
    from pcagui.cli.arguments import fit_parser, transform_parser, window_parser
    from pcagui.cli.language import speak_as_asked
    from pcagui.text.message import tr
    from pcagui.text.notes import InputError

    speak_as_asked(arguments)
    try:
        if arguments and arguments[0] == "fit":
            options = fit_parser().parse_args(arguments[1:])
            from pcagui.cli.fit import run_fit_command

            run_fit_command(options)
        elif arguments and arguments[0] == "transform":
            options = transform_parser().parse_args(arguments[1:])
            from pcagui.cli.transform import run_transform_command

            run_transform_command(options)
        else:
            options = window_parser().parse_args(arguments)
            from pcagui.cli.window import run_window_command

            run_window_command(options)
    except InputError as error:
        print(f"pcagui: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("pcagui:", tr("There is not enough free memory for this table."), file=sys.stderr)
        return 2
    return 0


def run() -> NoReturn:
    """The entry point. It leaves by `os._exit`, because LAPACK in a worker cannot be stopped."""
    handle_interrupts()
    watch_streams()
    # Start-up makes a great many objects and no garbage, so the collector would only slow it.
    gc.set_threshold(QUIET_ALLOCATIONS)
    try:
        os._exit(flush_streams(_status_of(sys.argv[1:])))
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)


def _status_of(arguments: Sequence[str]) -> int:
    try:
        return main(arguments)
    except SystemExit as leaving:  # From argparse, after --help, --version or a bad option.
        return int(leaving.code or 0)
