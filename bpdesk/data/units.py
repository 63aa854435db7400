"""Units of measure: finding one in a heading, and converting between two. Pint is imported only if they differ."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from bpdesk.data.table import fold, fold_name
from bpdesk.data.times.hours import hours_of

_SYMBOL = (
    r"([kMGmμµucdn]?(m|g|s|l|L|Pa|N|J|W|Wh|V|A|Ah|Hz|mol|M|bar|Ω|F|S|T|eV|Nm|ohm|cal)|t|h|hrs?|d|K|C|mins?|sec|rpm|r|"
    r"(second|minute|hour|day|week|month|year)s?|ppm|ppb|psi|ksi|atm|hPa|KPa|[KMG]pa|KW|kw|Kg|[mc]mHg|cP|pF|kgf|lbf|hp|"
    r"in|inch|ft|lbs?|deg ?[CF]?|rad|dB|H[VB]|HR[ABC]|pcs|units?|text|[a-z.]* ?%|‰|[°º][CF]?|[℃℉㎡㎏㎜]|1|"
    r"[万亿千毫厘微兆平立方公]*[元人吨米克升辆次个天日年度秒里斤帕瓦牛]|小时|分钟|摄氏度|单位)(\^?-?[1-4]|⁻?[¹²³])?"
)
#: A symbol, or a product or quotient of symbols.
SYMBOLS = rf"/?{_SYMBOL}( ?[/·*. ] ?\(?{_SYMBOL}\)?)*"
_ANY_CASE = re.compile(SYMBOLS, re.IGNORECASE)
_IN_BRACKETS = re.compile(r"(.+?)[\s_]*[(\[【]\s*((?:[^()\[\]【】]|\([^()]*\))+?)\s*[)\]】]")
# Without brackets, a unit follows a mark, and _ may stand for its /: cement_kg_m3.
_MARK = re.compile(r"[\s_,/]+|(?<=\w)(?=[%‰°])")
_BARE = re.compile(rf"{SYMBOLS}|(wt|vol|mol|at)?_?(pct|percent)")
_ORDINARY_WORDS = re.compile(r"in|r|1|text|units?|[a-z.]{4,} ?%|[A-Za-z]1")
# A quantity's letter before a unit of that quantity: “melt T/K” is in kelvins, and not in teslas per kelvin.
_LETTER_AND_UNIT = re.compile(
    r"[Tt][/_ ](K|[°º]?[CF]|deg ?[CF])|t[/_ ](m?s|sec)|[dhlsL][/_ ][kcmμun]?m|[mM][/_ ][km]?g|F[/_ ][kmM]?N|"
    r"V[/_ ](m?[lLV]|kV|[cdm]?m3)|[AS][/_ ][kcm]?m2"
)
# These are tonnes in a time, unless they follow a word for time.
_TIME_AND_UNIT = re.compile(r"(?i:time|age|duration|period|时间|时长|龄期)[\s_,]+t[/_ ](mins?|h|d)$")
_LONGEST_UNIT = 24
_PERCENT = re.compile(r"([a-z]*)[. _]*(?:%|pct|percent)[. ]*([a-z]*)\.?", re.IGNORECASE)
_MEASURE = re.compile(r"([+-]?(?:\d+(?:\.\d*|,(?!\d{3}(?!\d))\d+)?|\.\d+)(?:[eE][+-]?\d{1,2})?)\s*([^\d\s.,].*)")
_FACTOR = re.compile(r"([^\W\d_]+|[%‰]|°[CF]?)\^?(-?[1-4])?|1")
# A rise of 10 K is a rise of 10 °C.
_DIFFERENCE = re.compile(r"[Δ∆]|delta|(?<![a-z])(dt|diff|difference|rise|drop|change)(?![a-z])|温[差升降]", re.I)
_MULTIPLES = {"百万": 1e6, "万": 1e4, "亿": 1e8}
# What Pint does not know, or takes for something else. An empty spelling is never converted: a ton may be 907 kg.
_SPELLINGS = (
    {"C": "degC", "°C": "degC", "°F": "degF", "°": "degree", "Nm": "N*m", "kNm": "kN*m", "r": "turn", "Mm": "mm"}
    | {"ppb": "ppm*mm/m", "hrs": "hour", "mins": "minute", "kw": "kW", "Mpa": "MPa", "MPA": "MPa", "ton": "", "pcs": ""}
    | {"Kpa": "kPa", "kpa": "kPa", "KPA": "kPa", "Gpa": "GPa", "GPA": "GPa", "KG": "kg", "tons": "", "度": ""}
    | {"毫米": "mm", "厘米": "cm", "微米": "um", "米": "m", "千米": "km", "公里": "km", "平方米": "m**2"}
    | {"立方米": "m**3", "平方公里": "km**2", "升": "L", "毫升": "mL", "毫克": "mg", "克": "g", "千克": "kg"}
    | {"公斤": "kg", "吨": "t", "秒": "s", "毫秒": "ms", "分钟": "min", "小时": "h", "天": "day", "日": "day"}
    | {"年": "year", "帕": "Pa", "千帕": "kPa", "兆帕": "MPa", "瓦": "W", "千瓦": "kW", "兆瓦": "MW", "牛": "N"}
    | {"千牛": "kN", "摄氏度": "degC"}
)
_DIGITS_KEPT = 12  # So that 0.07 m is 70 mm, and not 70.00000000000001.
_DIGITS_OF_FACTOR = 14
_FAR = 1000.0


class Heading(NamedTuple):
    stem: str
    unit: str


class Scale(NamedTuple):
    """A value in the new unit is `factor` times that in the old, plus `offset`."""

    factor: float = 1.0
    offset: float = 0.0

    def apply(self, values: np.ndarray) -> np.ndarray:
        if self == UNCHANGED:
            return values
        distinct, places = np.unique(values * self.factor, return_inverse=True)
        scaled = np.array([_rounded(_rounded(value) + self.offset) for value in distinct.tolist()])
        return scaled[places]


UNCHANGED = Scale()


@dataclass(frozen=True)
class _Unit:
    """Its size in SI units, and their powers. A symbol that Pint lacks counts as a dimension of its own."""

    scale: Scale
    dimensions: frozenset[tuple[str, float]]


def is_unit(text: str) -> bool:
    return len(text) <= _LONGEST_UNIT and bool(_ANY_CASE.fullmatch(text))


def is_percent(unit: str) -> bool:
    return bool(_PERCENT.fullmatch(unicodedata.normalize("NFKC", unit)))


@lru_cache(maxsize=1 << 15)
def split_heading(name: str) -> Heading:
    """“Depth (mm)”, “depth_mm” and “Depth/mm” are a depth in mm. A name that states no unit is all stem."""
    text = unicodedata.normalize("NFKC", name).strip()
    if found := _IN_BRACKETS.fullmatch(text):
        return Heading(found[1], found[2]) if is_unit(found[2]) or is_percent(found[2]) else Heading(name, "")
    for mark in _MARK.finditer(text, max(1, len(text) - _LONGEST_UNIT)):
        unit = text[mark.end() :]
        spelled = _BARE.fullmatch(unit) or _BARE.fullmatch(unit.replace("_", "/"))
        is_letter = _LETTER_AND_UNIT.fullmatch(unit) or (unit[:1] == "t" and _TIME_AND_UNIT.search(text))
        if spelled and not is_letter and not _ORDINARY_WORDS.fullmatch(unit):
            return Heading(text[: mark.start()], unit)
    return Heading(name, "")


def split_measure(text: str) -> tuple[float, str] | None:
    """The number and the unit of a text such as “5 cm”, or “2 h 30 min”."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if re.search(r"\d ?(h|小时) ?\d", text) and np.isfinite(hours := hours_of([text])[0]):
        return round(3600 * float(hours), 6), "s"
    found = _MEASURE.fullmatch(text)
    return (float(found[1].replace(",", ".")), found[2]) if found and is_unit(found[2]) else None


def stem_key(name: str) -> str:
    """Equal for the headings of one quantity, whatever its unit."""
    return fold_name(split_heading(name).stem)


def stated_unit(name: str, unit: str) -> str:
    """A column's unit: that of its cells or its row of units, or else that of its heading."""
    return unit or split_heading(name).unit


def scale_between(given: str, wanted: str, name: str = "") -> Scale | None:
    """How numbers in one unit become numbers in another; None if they cannot, or could in several ways.

    The quantity's `name` tells a difference of temperatures from a temperature.
    """
    given, wanted = (unicodedata.normalize("NFKC", unit.replace("º", "°")).strip() for unit in (given, wanted))
    if given == wanted:
        return UNCHANGED
    percentages = [_PERCENT.fullmatch(unit) for unit in (given, wanted)]
    if percentages[0] and percentages[1]:  # By weight is not by volume.
        bases = {(found[1] + found[2]).lower() for found in percentages if found} - {""}
        return UNCHANGED if len(bases) < 2 else None
    scales = {
        Scale(
            _rounded(old.scale.factor / new.scale.factor, _DIGITS_OF_FACTOR),
            0.0 if _DIFFERENCE.search(name) else _rounded((old.scale.offset - new.scale.offset) / new.scale.factor),
        )
        for old, new in product(_readings(given), _readings(wanted))
        if old.dimensions == new.dimensions
    }
    if not scales and fold(given) == fold(wanted):  # MM is no length, so it is mm in capitals.
        return UNCHANGED
    if not scales and name.isupper() and given.isupper():  # As in DEPTH (CM).
        return scale_between(given.lower(), wanted, name)
    return scales.pop() if len(scales) == 1 else None


def _rounded(value: float, digits: int = _DIGITS_KEPT) -> float:
    return float(f"{value:.{digits}g}")


@lru_cache(maxsize=1024)
def _readings(text: str) -> tuple[_Unit, ...]:
    """The units that a text may mean: F is for Fahrenheit or farad, and N_m may be N·m or N/m."""
    text = re.sub(r"(?i)(?:°|^o|deg\.?)\s*([CF])\b", lambda found: "°" + found[1].upper(), text.replace("−", "-"))
    texts = {"%" if is_percent(text) else text.replace("_", "/")}
    if text == "F":
        texts.add("°F")
    if re.fullmatch(r"\w*(N|Pa)_[a-z]+", text):
        texts.add(text.replace("_", "·"))
    return tuple(filter(None, map(_parse, texts)))


def _parse(text: str) -> _Unit | None:
    """All that follows a / divides, as in W/m·K. Pint sees one symbol at a time, and so never a user's expression."""
    above, _, below = text.partition("/")
    powers = []
    for side, sign in ((above, 1), (below, -1)):
        for part in filter(None, re.split(r"[\s/·⋅*.()]+", side)):
            if not (found := _FACTOR.fullmatch(part)):
                return None
            if found[1]:
                powers.append((_symbol(found[1]), sign * int(found[2] or 1)))
    if len(powers) == 1 and powers[0][1] == 1:
        return powers[0][0]
    factor = 1.0
    dimensions: Counter[str] = Counter()
    for unit, power in powers:
        factor *= unit.scale.factor**power
        dimensions.update({base: power * exponent for base, exponent in unit.dimensions})
    return _Unit(Scale(factor), frozenset(item for item in dimensions.items() if item[1]))


def _symbol(symbol: str) -> _Unit:
    from pint import PintError

    for prefix, multiple in _MULTIPLES.items():
        if symbol.startswith(prefix) and symbol != prefix:
            unit = _symbol(symbol.removeprefix(prefix))
            return _Unit(Scale(multiple * unit.scale.factor), unit.dimensions)
    unknown = _Unit(UNCHANGED, frozenset({(symbol, 1.0)}))
    if not (spelling := _SPELLINGS.get(symbol, re.sub("^K(?=[A-Za-z])", "k", symbol))):
        return unknown
    try:
        # Root units, unlike dimensions, tell an angle from a percentage and rpm from Hz.
        zero, one, far = (_registry().Quantity(value, spelling).to_root_units() for value in (0.0, 1.0, _FAR))
    except (PintError, ValueError, AssertionError):
        return unknown
    factor = (far.magnitude - zero.magnitude) / _FAR
    if not np.isclose(one.magnitude - zero.magnitude, factor, atol=0):  # Decibels have no factor.
        return unknown
    return _Unit(Scale(factor, zero.magnitude), frozenset(one.unit_items()))


@cache
def _registry() -> Any:
    from pint import UnitRegistry

    return UnitRegistry()
