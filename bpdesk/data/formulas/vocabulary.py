"""The names that a formula may use, and how they are found in what was typed."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from bpdesk.data.table import Column, fold, fold_name

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"


class Typed:
    """A text whose `plain` form has ordinary signs for full-width ones, and single spaces.

    `places` has the place in `text` of each plain character, and last the text's length.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        characters: list[str] = []
        self.places: list[int] = []
        for place, character in enumerate(text):
            for piece in " " if character.isspace() else unicodedata.normalize("NFKD", character):
                if piece != " " or characters[-1:] != [" "]:
                    characters.append(piece)
                    self.places.append(place)
        self.plain = "".join(characters)
        self.places.append(len(text))

    def is_superscript(self, at: int) -> bool:
        return at < len(self.plain) and self.text[self.places[at]] in _SUPERSCRIPTS

    def ends_word(self, at: int) -> bool:
        """Whether a name may end before this plain character."""
        pair = self.plain[at - 1 : at + 1]
        return len(pair) < 2 or not pair.replace("_", "a").isalnum() or self.is_superscript(at)


class Vocabulary:
    """Names match whatever their letter case and character width. `levels` holds those of each category."""

    def __init__(self, names: Iterable[str], levels: Mapping[str, Sequence[str]] | None = None) -> None:
        self.names = tuple(names)
        self.levels = levels or {}
        self._exact = set(self.names)
        self._plain = {Typed(name).plain.strip(): name for name in self.names}
        self._lower = {plain.lower(): name for plain, name in self._plain.items()}
        self._folded = {key(name): name for key in (fold_name, fold) for name in self.names}
        self._lengths = sorted({len(plain) for plain in self._plain if plain}, reverse=True)

    @classmethod
    def of(cls, columns: Sequence[Column]) -> Vocabulary:
        return cls((c.name for c in columns), {c.name: c.levels for c in columns if c.kind == "category"})

    def find(self, text: str) -> str | None:
        """The name that the whole text stands for."""
        return text if text in self._exact else self._folded.get(fold(text), self._folded.get(fold_name(text)))

    def longest_at(self, typed: Typed, start: int) -> tuple[str, int] | None:
        """The longest name that starts here, and where it ends."""
        for length in self._lengths:
            end = start + length
            piece = typed.plain[start:end]
            name = self._plain.get(piece, self._lower.get(piece.lower()))
            if name is not None and end <= len(typed.plain) and typed.ends_word(end):
                as_typed = typed.text[typed.places[start] : typed.places[end]]
                return as_typed if as_typed in self._exact else name, end
        return None

    def nearest(self, text: str) -> list[str]:
        return difflib.get_close_matches(text, self.names, cutoff=0)
