"""Names that a program can go by."""

import re
import unicodedata

_LONGEST = 40


def identifier(name: str) -> str:
    """As much of `name` as every language accepts: ASCII letters, digits and underscores, starting with a letter."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z0-9]+", letters)
    return "_".join(words if words and words[0][0].isalpha() else ["model", *words])[:_LONGEST].rstrip("_")
