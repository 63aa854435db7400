"""Names among lines of formulas: which lines give one, as “cost = 2 * a + b” does, and how one is changed."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bpdesk.core.errors import BpdeskError
from bpdesk.data.formulas.columns import split_definition
from bpdesk.data.formulas.tree import FUNCTIONS, quoted
from bpdesk.data.formulas.vocabulary import Typed, Vocabulary
from bpdesk.data.table import fold_name

_FIRST_COLON = re.compile(r'^([^=＝"]*?)[:：][=＝]?')
# A bare name may have the signs of a unit, as “w/c” and “cost (EUR/m3)” do, but none that only a formula has.
_BARE_NAME = re.compile(r"[^\W\d](?!.* [-−] )[^+*^<>≤≥×÷=,\"']*")
_UNIT_SIGNS = re.compile(r"[-−/·()]")
_NUMBER = re.compile(r"[\d.]+(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_IN_QUOTES = re.compile(r""""(?:[^"]|"")+"|“[^”]+”|`[^`]+`|(?P<level>'(?:[^']|'')+'|‘[^’]+’)""")
_WORD = re.compile(r"\w+")


class Definition(NamedTuple):
    """`start` is the place of the `formula` in its line."""

    name: str
    formula: str
    start: int
    is_quoted: bool


def definition_in(line: str, columns: Vocabulary, others: Collection[str] = ()) -> Definition | None:
    """The line as “NAME = EXPRESSION” or “NAME: EXPRESSION”, whether or not that name is free.

    None if what stands before the sign is a formula, of the `columns` or of the `others`, which are folded names.
    """
    try:
        name, formula = split_definition(_FIRST_COLON.sub(r"\1=", line))
    except BpdeskError:
        return None
    if columns.find(line) is not None:  # A class's probability is named like “kind = good”.
        return None
    line = line.rstrip()
    definition = Definition(name, formula, len(line) - len(formula), line.lstrip().startswith(f'"{name}"'))
    if definition.is_quoted:
        return definition
    typed, plain = Typed(line.lstrip()), Typed(name).plain
    if first := columns.longest_at(typed, 0):
        if first[1] == len(plain):
            return definition
        if first[1] > len(plain) or _UNIT_SIGNS.match(plain[first[1] :].lstrip()):
            return None
    if not _BARE_NAME.fullmatch(plain) or plain.endswith("!") or plain.count("(") != plain.count(")"):
        return None
    pieces = [piece.strip() for piece in _UNIT_SIGNS.split(plain)]
    is_formula = any(
        columns.find(piece) or fold_name(piece) in others or piece.lower() in FUNCTIONS for piece in pieces if piece
    )
    return None if len(pieces) > 1 and is_formula else definition


def find_definitions(lines: Sequence[str], columns: Vocabulary) -> dict[int, Definition]:
    """By line, those that give a new name. A line that starts with a column or an earlier name is an equality."""
    taken: set[str] = set()
    found = {}
    candidates = {number: each for number, line in enumerate(lines) if (each := definition_in(line, columns))}
    # The shortest first, since “cost / mass = 2” is a formula only once those two are known.
    for number in sorted(candidates, key=lambda number: len(fold_name(candidates[number].name))):
        name = candidates[number].name
        is_free = columns.find(name) is None and fold_name(name) not in taken
        if is_free and definition_in(lines[number], columns, taken):
            found[number] = candidates[number]
            taken.add(fold_name(name))
    return dict(sorted(found.items()))


def with_names_changed(text: str, vocabulary: Vocabulary, changes: Mapping[str, str]) -> str:
    """The text as it was typed, but for these names. It need not be a whole or a correct formula."""
    typed = Typed(text)
    pieces, copied, at = [], 0, 0
    while at < len(typed.plain):
        name, end, in_quotes = _token(typed, at, vocabulary)
        if name is not None and (new := changes.get(name, name)) != name:
            needs_quotes = in_quotes or _NUMBER.fullmatch(new)
            pieces += [text[copied : typed.places[at]], quoted(new) if needs_quotes else new]
            copied = typed.places[end]
        at = end
    return "".join([*pieces, text[copied:]])


def _token(typed: Typed, at: int, vocabulary: Vocabulary) -> tuple[str | None, int, bool]:
    """The name that starts here, if any; the end of whatever does; and whether it is in quotes."""
    named, number = vocabulary.longest_at(typed, at), _NUMBER.match(typed.plain, at)
    if number and not (named and named[1] > number.end()):
        return None, number.end(), False
    if named:
        is_call = named[0].lower() in FUNCTIONS and typed.plain[named[1] :].lstrip().startswith("(")
        return None if is_call else named[0], named[1], False
    if found := _IN_QUOTES.match(typed.text, typed.places[at]):
        name = None if found["level"] else vocabulary.find(found[0][1:-1].replace('""', '"'))
        return name, typed.places.index(found.end()), True
    word = _WORD.match(typed.plain, at)
    return (vocabulary.find(word[0]), word.end(), False) if word else (None, at + 1, False)
