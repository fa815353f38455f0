"""`pcagui`, with no command."""

from argparse import Namespace

from pcagui.data.origin import Origin
from pcagui.files.examples import EXAMPLES
from pcagui.files.head_start import HeadStart


def run_window_command(options: Namespace) -> None:
    head_start = None
    if len(options.files) == 1:
        head_start = HeadStart.on(Origin(options.files[0].absolute()))
    elif options.example:
        head_start = HeadStart.on(EXAMPLES[options.example].origin)
    from pcagui.gui.application import run_window

    run_window(options.files, options.example, options.lesson, options.language, head_start)
