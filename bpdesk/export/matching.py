"""How a format with no Unicode tables finds a text's level as the app does: exactly, or else by `fold`."""

import unicodedata
from collections.abc import Iterable

from bpdesk.data.table import fold
from bpdesk.data.variables import Variable

# What people type in place of one another: spaces, Latin letters, Roman and circled numerals, and full-width forms.
_RANGES = ((0x09, 0x0A), (0x0D, 0x0D), (0x20, 0x7E), (0xA0, 0xFF), (0x2103, 0x2103), (0x2160, 0x217B), (0x2460, 0x2473))
_EVERYDAY = {
    chr(code) for first, last in (*_RANGES, (0x3000, 0x3000), (0xFF01, 0xFF5E)) for code in range(first, last + 1)
}


def folded_codes(variable: Variable) -> dict[str, int]:
    """Each level's code, by what is left of the level after `replacements`."""
    codes = {
        key: code
        for code, level in enumerate(variable.levels)
        for spelling in (level, fold(level), unicodedata.normalize("NFD", level))
        if (key := "".join(map(fold, spelling)))
    }
    return codes | {level: code for code, level in enumerate(variable.levels) if level in codes}


def replacements(variables: Iterable[Variable]) -> dict[str, str]:
    """What `fold` does to each character that could be part of one of these variables' levels."""
    texts = [variable for variable in variables if variable.levels]
    keys = "\n".join(key for variable in texts for key in folded_codes(variable))
    own = keys + "".join(level for variable in texts for level in variable.levels)
    characters = sorted(_EVERYDAY.union(own, own.upper(), own.lower()))
    return {c: folded for c in characters if (folded := fold(c)) != c and folded in keys}
