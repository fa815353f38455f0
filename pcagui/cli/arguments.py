"""The options of each command."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from enum import StrEnum
from pathlib import Path

from pcagui import __version__
from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.examples import EXAMPLES
from pcagui.lessons.catalogue import LESSONS
from pcagui.study.recipe import Missing
from pcagui.study.tables import TABLES


def window_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui",
        description="See and understand principal component analysis.",
        epilog="To analyse a file with no window, see: pcagui fit --help",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pcagui {__version__}")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table to open")
    source.add_argument("--example", choices=EXAMPLES, help="a bundled table to open")
    parser.add_argument("--lesson", choices=LESSONS, metavar="NAME", help=", ".join(LESSONS))
    return parser


def fit_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui fit",
        usage="%(prog)s FILE [options]",
        description="Analyse a table with no window. Notes go to standard error.",
        allow_abbrev=False,
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the table")
    _add_reading(parser)
    _add_columns(parser)
    _add_model(parser)
    _add_output(parser)
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading (worked out unaided unless given)").add_argument
    add("--delimiter", help="a character, or: comma, semicolon, tab, pipe, space, gap")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding", help="such as utf-8, cp1250 or shift_jis")
    add("--sheet", help="a workbook's sheet, by name or by number from 1")
    add("--skip-rows", type=_natural, metavar="N", help="how many lines stand above the table")
    add("--header", action=BooleanOptionalAction, help="whether the first row holds names")
    add("--transpose", action="store_true", help="the samples are in columns")
    add("--keep-totals", action="store_true", help="analyse last rows named Total or Mean too")
    add("--na", action="append", default=[], metavar="TEXT", help="another code for missing")


def _add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns (each may be repeated)")
    for option, meaning in {
        "--label": "carry it along, but do not analyse it",
        "--ignore": "leave it out",
        "--use": "analyse it, whatever was guessed",
        "--row-name": "name the rows by it",
    }.items():
        group.add_argument(option, action="append", default=[], metavar="COLUMN", help=meaning)
    meaning = "add this file's columns as labels, matched by row name"
    group.add_argument("--join", action="append", default=[], metavar="FILE", help=meaning)


def _add_model(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    add, keep = group.add_argument, group.add_mutually_exclusive_group().add_argument

    def choose(option: str, default: StrEnum, meaning: str) -> None:
        choices = [str(choice) for choice in type(default)]
        add(option, choices=choices, default=default, help=f"{meaning} (default: {default})")

    keep("--components", type=int, metavar="K", help="keep this many components")
    keep("--variance", type=float, default=0.95, metavar="F", help="or this share (default: 0.95)")
    choose("--scale", Scale.NONE, "what each column is divided by")
    choose("--missing", Missing.MEAN, "what to do about missing cells")
    choose("--log", Log.NONE, "take log10(x), or log10(1 + x), of every cell")
    choose("--normalise", Normalise.NONE, "divide each row by its sum, or standardise it")
    choose("--solver", Solver.AUTO, "how to find the components")
    add("--flip", type=int, action="append", default=[], metavar="K", help="turn component K round")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="ROW",
        help="by name or number: project it, but do not fit it",
    )
    add("--project", type=Path, metavar="FILE", help="project the rows of this file too")
    add("--whiten", action="store_true", help="give every component's scores variance 1")
    add("--seed", type=_natural, default=0, metavar="N", help="for all that is random (default: 0)")


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print the result as one JSON object")
    for title, kind in TABLES.items():
        if kind.option:
            content = title.replace("%", "%%").replace("²", "2")
            add(kind.option, type=Path, metavar="F", dest=title, help=f"write as CSV: {content}")
    add("--evaluate", metavar="COLUMN", help="predict this label from 1, 2, ... components")
    add("--confidence", type=float, default=0.95, metavar="F", help="of the limits (default: 0.95)")
    add("--european", action="store_true", help="write semicolons and decimal commas")


def _natural(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)
