"""The options that add further files to a table, and that match columns by hand."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bpdesk.cli.reading_options import reading_options
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase
from bpdesk.data.combining.addition import AddedAs, Addition
from bpdesk.data.matching import Matches

_OPTIONS: dict[str, tuple[AddedAs, str]] = {
    "append": ("rows", "add this table's rows"),
    "test": ("test", "add this table's rows, and hold them out for the test"),
    "join": ("columns", "add this table's columns"),
}
_MATCH_HINT = phrase("Use --match THEIRS=OURS; THEIRS is a column's name or number, and THEIRS= leaves it out.")
_HINTS = {
    "unmatched_columns": _MATCH_HINT,
    "missing_inputs": _MATCH_HINT,
    "no_pairing": phrase("Use --key COL, with --match THEIRS=COL if its names differ, or --by-position."),
}


class _OfLastFile(argparse.Action):
    """Keeps files and their options in the order given, since an option belongs to the file before it."""

    def __call__(self, _parser: object, namespace: argparse.Namespace, value: object, _option: object = None) -> None:
        namespace.additions = [*namespace.additions, (self.option_strings[0].removeprefix("--"), value)]


def add_addition_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("further files, or sheets as FILE#SHEET (the last three follow their file)")

    def add(option: str, text: str, metavar: str | None = None) -> None:
        count = None if metavar else 0
        group.add_argument(
            f"--{option}", action=_OfLastFile, dest="additions", default=[], nargs=count, metavar=metavar, help=text
        )

    for option, (_, text) in _OPTIONS.items():
        add(option, text, "FILE")
    add("key", "the column that pairs the rows of a join", "COL")
    add("by-position", "pair the rows of a join in their order")
    add("match", "give a column, by name or number, the table's name for it", "THEIRS=OURS")


def additions_of(arguments: argparse.Namespace) -> list[Addition]:
    """The reading options hold for every file, but for those that choose a part of the first."""
    options = replace(reading_options(arguments), sheet=None, range=None, variables=None)
    additions: list[Addition] = []
    for option, value in arguments.additions:
        if option in _OPTIONS:
            path, sheet = _file_and_sheet(value)
            additions.append(Addition(str(path.resolve()), replace(options, sheet=sheet), _OPTIONS[option][0]))
        elif option == "match" and additions:
            additions[-1] = replace(additions[-1], matches=additions[-1].matches + matches_of([value]))
        elif additions and (last := additions[-1]).use == "columns":
            changed = replace(last, key=(*last.key, value)) if option == "key" else replace(last, by_position=True)
            if changed.key and changed.by_position:
                raise BpdeskError("key_and_position", "A join takes --key or --by-position, not both.")
            additions[-1] = changed
        else:
            raise BpdeskError("misplaced_option", "--{option} must follow the file that it is for.", option=option)
    return additions


def add_match_argument(parser: argparse.ArgumentParser) -> None:
    """For new rows that a saved model is to read."""
    parser.add_argument(
        "--match",
        action="append",
        default=[],
        metavar="THEIRS=OURS",
        help="give a column, by name or number, the model's name for it; repeatable",
    )


def matches_of(assignments: list[str]) -> Matches:
    for text in assignments:
        if "=" not in text:
            raise BpdeskError("bad_match", "--match takes THEIRS=OURS, not “{text}”.", text=text)
    return tuple((theirs.strip(), ours.strip()) for theirs, _, ours in (text.partition("=") for text in assignments))


@contextmanager
def hinting_at_options() -> Iterator[None]:
    """Where the window would ask, name the option that answers."""
    try:
        yield
    except BpdeskError as error:
        if hint := _HINTS.get(error.message.code):
            raise BpdeskError("with_hint", "{cause} {hint}", cause=error.message, hint=hint) from error
        raise


def _file_and_sheet(text: str) -> tuple[Path, str | None]:
    """book.xlsx#March names a sheet, unless a file has that very name. The sheet's name may hold a # too."""
    for place, letter in enumerate(text):
        if letter == "#" and not Path(text).exists() and Path(text[:place]).is_file():
            return Path(text[:place]), text[place + 1 :]
    return Path(text), None
