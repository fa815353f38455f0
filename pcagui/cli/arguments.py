"""The options of each command."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path

from pcagui.charts.catalogue import FIGURES
from pcagui.core.fitting import Solver
from pcagui.core.scaling import Scale
from pcagui.core.transforms import Log, Normalise
from pcagui.files.examples import EXAMPLES
from pcagui.lessons.catalogue import LESSONS
from pcagui.results.tables import TABLES
from pcagui.study.recipe import Missing
from pcagui.study.view import Ellipses
from pcagui.version import __version__


def window_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui",
        description="See and understand principal component analysis.",
        epilog="With no window: see pcagui fit --help, and pcagui transform --help.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pcagui {__version__}")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or a project")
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


def transform_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "pcagui transform",
        usage="%(prog)s PROJECT FILE --scores F [options]",
        description="Project the rows of a file with a saved model. Notes go to standard error.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "saved", type=Path, metavar="PROJECT", help="from fit --save, or the window"
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the new rows")
    _add_reading(parser)
    output = parser.add_argument_group("output")
    _add_tables(output.add_argument, [title for title, kind in TABLES.items() if kind.by_row])
    meaning = "of the limits (default: the project's)"
    output.add_argument("--confidence", type=float, metavar="F", help=meaning)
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
    add("--stream", action=BooleanOptionalAction, help="whether to read the rows in batches")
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
    add("--sample", type=_natural, metavar="N", help="analyse this many rows, taken at random")
    add("--exclude", action="append", default=[], metavar="NAME", help="project this row, unfitted")
    add("--exclude-rows", default="", metavar="LIST", help="the same by number, such as 3,10-12")
    add("--project", type=Path, metavar="FILE", help="project the rows of this file too")
    add("--whiten", action="store_true", help="give every component's scores variance 1")
    add("--seed", type=_natural, default=0, metavar="N", help="for all that is random (default: 0)")


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print the result as one JSON object")
    _add_tables(add, TABLES)
    add("--evaluate", metavar="COLUMN", help="predict this label from 1, 2, ... components")
    add("--confidence", type=float, default=0.95, metavar="F", help="of the limits (default: 0.95)")
    add("--save", type=Path, metavar="PROJECT", help="write the data, the choices and the model")
    add("--report", type=Path, metavar="F", help="write a report as one HTML file")
    figures = f"draw as PDF, SVG or PNG: {', '.join(FIGURES)}"
    add("--figure", type=_figure, action="append", default=[], metavar="NAME=F", help=figures)
    add("--figure-size", type=_size, default=(), metavar="WxH", help="in mm (default: 160x120)")
    add("--dpi", type=_natural, default=300, metavar="N", help="of a PNG (default: 300)")
    add("--ellipses", choices=list(map(str, Ellipses)), default="none", help="one for each colour")
    add("--names", action="store_true", help="write the rows' names where there is room")
    add("--colour", metavar="COLUMN", help="of the points (default: the first label)")


def _add_tables(add: Callable[..., object], names: Iterable[str]) -> None:
    for name in names:
        if not TABLES[name].window_only:
            content = str(TABLES[name].title).replace("%", "%%").replace("²", "2")
            add(f"--{name}", type=Path, metavar="F", dest=name, help=f"write as CSV: {content}")
    add("--european", action="store_true", help="write semicolons and decimal commas")


def _figure(text: str) -> tuple[str, Path]:
    name, _, file = text.partition("=")
    if name not in FIGURES or not file:
        raise ArgumentTypeError(f"{text!r} is not NAME=FILE, with one of: {', '.join(FIGURES)}")
    return name, Path(file).expanduser()


def _size(text: str) -> tuple[float, float]:
    try:
        width, height = map(float, text.lower().split("x"))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a size such as 85x70") from None
    return width, height


def _natural(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)
