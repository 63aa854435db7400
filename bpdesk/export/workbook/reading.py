"""The formulas that turn what was typed into a number: a date into seconds, and a text into the code of its level."""

from collections.abc import Sequence

from bpdesk.core.messages import phrase
from bpdesk.data.table import EXCEL_DAYS_TO_1970, SECONDS_PER_DAY
from bpdesk.data.variables import Variable
from bpdesk.export.matching import folded_codes, replacements
from bpdesk.export.workbook.book import Book

UNUSABLE = '"?"'
_MOST_NESTED = 40  # Excel allows 64 levels of functions.


def in_sheet_units(variable: Variable, value: float) -> float:
    return value / SECONDS_PER_DAY + EXCEL_DAYS_TO_1970 if variable.kind == "date" else value


def number_formula(variable: Variable, typed: str) -> str:
    """Reads a number or a date. It gives "" for an empty cell and `UNUSABLE` for one that makes no sense."""
    number = f"IF(ISNUMBER({typed}),{typed},VALUE({typed}))"
    if variable.kind == "date":
        number = f"ROUND(({number}-{EXCEL_DAYS_TO_1970})*{SECONDS_PER_DAY},3)"
    return f'IFERROR(IF(TRIM({typed})="","",{number}),{UNUSABLE})'


class Levels:
    """Finds the level of one text input. It uses EXACT, since MATCH would take * and ? for wildcards."""

    def __init__(self, variable: Variable, book: Book) -> None:
        keys = folded_codes(variable)
        self.choices = book.add_list(variable.name, variable.levels)
        self._codes = book.add_list(phrase("Code"), range(len(variable.levels)))
        self._keys = book.add_list(phrase("Plain form"), list(keys))
        self._key_codes = book.add_list(phrase("Code"), list(keys.values()))
        pairs = {old: new for old, new in replacements([variable]).items() if old == old.lower()}
        olds = book.add_cells(phrase("Replace"), list(pairs))
        news = book.add_cells(phrase("By"), list(pairs.values()))
        self._pairs = list(zip(olds, news, strict=True))
        self.cells_needed = -(-len(pairs) // _MOST_NESTED)

    def folding(self, typed: str, cells: Sequence[str]) -> list[str]:
        """Formulas for `cells`, the last of which holds the text in its plain form."""
        formulas = []
        for index, formula in enumerate([f'LOWER({typed}&"")', *cells[:-1]]):
            for old, new in self._pairs[index * _MOST_NESTED : (index + 1) * _MOST_NESTED]:
                formula = f'SUBSTITUTE({formula},{old},{new}&"")'
            formulas.append(formula)
        return formulas

    def formula(self, typed: str, folded: str) -> str:
        code = UNUSABLE
        for texts, codes, text in ((self._keys, self._key_codes, folded), (self.choices, self._codes, f'{typed}&""')):
            same = f"EXACT({texts},{text})"
            code = f"IF(SUMPRODUCT(--{same})>0,SUMPRODUCT({same}*{codes}),{code})"
        return f'IFERROR(IF({folded}="","",{code}),{UNUSABLE})'
