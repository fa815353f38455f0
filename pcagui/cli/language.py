"""The `--language` option, which must take effect before any help or error is put into words."""

import gettext
import os
from argparse import ArgumentParser
from collections.abc import Sequence

from pcagui.files.languages import DOMAIN, LANGUAGES, LOCALES, use_language
from pcagui.text.message import message, tr

ARGPARSE_TEXTS = (
    message("usage: "),
    message("options"),
    message("positional arguments"),
    message("show this help message and exit"),
    message("show program's version number and exit"),
    message("%(prog)s: error: %(message)s\n"),
    message("argument %(argument_name)s: %(message)s"),
    message("unrecognized arguments: %s"),
    message("the following arguments are required: %s"),
    message("not allowed with argument %s"),
    message("expected one argument"),
    message("invalid %(type)s value: %(value)r"),
    message("invalid choice: %(value)r (choose from %(choices)s)"),
)
"""Listed only so that they reach our catalogues, where argparse is made to look."""


def add_language(parser: ArgumentParser) -> None:
    meaning = tr("Of the window, notes, errors, figures and report")
    parser.add_argument("--language", choices=LANGUAGES, help=meaning)


def speak_as_asked(arguments: Sequence[str]) -> None:
    """A bad choice is left for the command's own parser to refuse."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?")
    if (language := parser.parse_known_args(arguments)[0].language) in LANGUAGES:
        use_language(language)
        os.environ["LANGUAGE"] = language
        gettext.bindtextdomain(DOMAIN, LOCALES)
        gettext.textdomain(DOMAIN)
