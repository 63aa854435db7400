"""The two columns of a table that say where on the ground each row is."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.roles import Role, Roles
from bpdesk.data.table import Column, Table

METRES_PER_DEGREE = 111_195.0
# Words that may stand beside the name of an axis: its unit, its datum, or whose place it is.
_QUALIFIERS = re.compile(
    r"\b(k?m|ft|met(er|re)s?|dd|deg(rees?)?|decimal|(wgs|cgcs|nad|gcj) ?\d*|site|station|"
    r"米|度|d?dms|(度 ?)?分秒)\b|中心点?|地理"
)
_PLACE = r"(coord(inate)?s?|utm|point|centroid|cent(er|re)|map|proj|gps|坐标)"
_DEGREES = (
    re.compile(rf"({_PLACE} ?)?(lon|long|lng|longitude|经度|东经)( ?{_PLACE})?( [ewx])?|x (lon|longitude|经度)"),
    re.compile(rf"({_PLACE} ?)?(lat|latitude|纬度|北纬)( ?{_PLACE})?( [nsy])?|y (lat|latitude|纬度)"),
)
_PROJECTED = (
    re.compile(rf"(utm )?easting( x)?|{_PLACE} ?(e|east)|[东横]坐标 ?[xye]?"),
    re.compile(rf"(utm )?northing( y)?|{_PLACE} ?(n|north)|[北纵]坐标 ?[xyn]?"),
)
_LETTERED = tuple(re.compile(rf"{_PLACE} ?{axis}|{axis} ?{_PLACE}") for axis in "xy")
_BARE = (re.compile("x|e|east"), re.compile("y|n|north"))
_TERRAIN = re.compile(
    r"\b(landslides?|elev|elevation|altitude|dem|litho\w*|geolog\w*|ndvi|twi|land ?(use|cover)|rainfall|slope)\b|"
    r"滑坡|高程|海拔|坡[度向]|岩性|土地利用|降雨"
)
_SEXAGESIMAL = re.compile(
    r"([NSEW-]?)\s*(\d+(?:\.\d+)?)\s*(?:[°度]\s*|(?=[NSEW]?$))"
    r"(?:(\d+(?:\.\d+)?)\s*['′‘’分]\s*)?(?:(\d+(?:\.\d+)?)\s*[\"'′‘’“”〃秒]+\s*)?([NSEW]?)"
)
_UNMARKED = re.compile(r"(\d+)[-: ](\d\d?)[-: ](\d\d?(?:\.\d+)?)(?= ?[NSEW]?$)")
_FEWEST_SECONDS, _FEWEST_MINUTES, _SHARE_MISTYPED = 12, 3, 0.03
_LEAST_PROJECTED = 10_000
_WIDEST_STUDY = 0.2  # A study area is small beside its distance from the origin.
_FEWEST_PLACES = 6  # More than the levels of a designed experiment.
# Chinese surveys call the northing X. It has seven digits, and the easting six, or eight with its zone.
_NORTHINGS, _EASTINGS, _ZONED_EASTINGS = (1e6, 1e7), (1e5, 1e6), (1.3e7, 4.6e7)


@dataclass(frozen=True, eq=False)
class Coordinates:
    """`x` runs east and `y` north. Those that are not `sure` may be any two quantities called x and y."""

    x: Column
    y: Column
    in_degrees: bool
    sure: bool = True
    packed: bool = False  # They were written as degrees, minutes and seconds in one number.

    @property
    def names(self) -> tuple[str, str]:
        return self.x.name, self.y.name

    def on_ground(self, rows: np.ndarray) -> np.ndarray:
        """rows x 2, with one scale along both axes: metres if they were degrees."""
        points = np.column_stack([self.x.values[rows], self.y.values[rows]])
        if not self.in_degrees:
            return points
        return points * METRES_PER_DEGREE * [np.cos(np.radians(np.nanmedian(self.y.values))), 1.0]


def find_coordinates(table: Table, targets: tuple[str, ...] = ()) -> Coordinates | None:
    """By their headings and, where those are only x and y, by their values. Projected ones come before degrees."""
    headings = [(column, _heading(column.name)) for column in table.columns if column.name not in targets]
    for patterns in (_PROJECTED, _DEGREES, _LETTERED, _BARE):
        x, y = (_first_match(headings, pattern) for pattern in patterns)
        if x is None or y is None:
            continue
        if patterns is _DEGREES:
            if unpacked := _unpacked(x, y):
                return Coordinates(*unpacked, in_degrees=True, packed=True)
            return Coordinates(x, y, _within(x, (-360, 360)) and _within(y, (-90, 90)))
        if patterns is not _PROJECTED and _is_northing_first(x, y):
            x, y = y, x
        in_degrees = patterns is not _PROJECTED and _look_like_degrees(x, y)
        on_a_map = in_degrees or all(
            _is_far_from_origin(each) and _within(each, (_LEAST_PROJECTED, 1e8)) for each in (x, y)
        )
        sure = patterns is not _BARE or on_a_map or any(_TERRAIN.search(heading) for _, heading in headings)
        return Coordinates(x, y, in_degrees, sure)
    return None


def with_coordinates_as_labels(table: Table, roles: dict[str, Role]) -> dict[str, Role]:
    """A model that knows the place learns where things happened, not why. They stay if there is no other input."""
    targets = tuple(name for name, role in roles.items() if role == "target")
    found = find_coordinates(table, targets)
    if found is None or not found.sure:
        return roles
    others = [name for name, role in roles.items() if role == "input" and name not in found.names]
    if len(others) < (1 if targets else 2):
        return roles
    return roles | {name: "label" for name in found.names if roles[name] != "ignored"}


def about_coordinates(table: Table, roles: Roles) -> dict[str, Message]:
    """By name, why each coordinate is no input."""
    found = find_coordinates(table, roles.targets)
    return {
        name: Message("left_out.coordinate", "“{name}” is not an input: it is a coordinate.", name=name)
        for name in (found.names if found and found.sure else ())
        if roles.columns.get(name) == "label" and table[name].kind == "number"
    }


def _heading(name: str) -> str:
    return " ".join(_QUALIFIERS.sub(" ", names.words(name)).split())


def _first_match(headings: list[tuple[Column, str]], pattern: re.Pattern[str]) -> Column | None:
    matches = (_as_numbers(column) for column, heading in headings if pattern.fullmatch(heading))
    return next((column for column in matches if column.kind == "number" and len(column.known)), None)


def _as_numbers(column: Column) -> Column:
    """Texts such as 103°25′12″E become degrees, also among plain numbers."""
    if column.kind != "category":
        values = column.values * (-1 if column.unit.lstrip("° ") in ("S", "W") else 1)
        values[list(column.unread)] = list(map(_degrees_of, column.unread.values()))
        return replace(column, values=values, unit="")
    degrees = np.array([*map(_degrees_of, column.levels), np.nan])
    return Column(column.name, "number", degrees[column.codes])


def _degrees_of(text: str) -> float:
    text = unicodedata.normalize("NFKC", text).strip().upper()
    found = _SEXAGESIMAL.fullmatch(_UNMARKED.sub(r"\1°\2'\3'", text))
    if not found:
        return np.nan
    size = sum(float(part or 0) / 60**place for place, part in enumerate(found.group(2, 3, 4)))
    return -size if {found[1], found[5]} & {"-", "S", "W"} else size


def _unpacked(x: Column, y: Column) -> tuple[Column, Column] | None:
    """Surveyors write 110°12′17″ as 110.1217 or 1101217. Then no two digits reach 60, as 40% of true decimals do."""
    scale = 1 if _within(x, (-360, 360)) else 10_000
    if not _within(x, (-180 * scale, 180 * scale)) or not _within(y, (-90 * scale, 90 * scale)):
        return None
    axes = []
    for column in (x, y):
        whole, seconds = np.divmod((np.abs(column.values) * 10_000 / scale).round(4), 100)
        degrees, minutes = np.divmod(whole, 100)
        known = ~np.isnan(whole)
        if np.mean(np.maximum(minutes, seconds)[known] >= 60) > _SHARE_MISTYPED:
            return None
        if len(np.unique(seconds[known] // 1)) < _FEWEST_SECONDS or len(np.unique(whole[known])) < _FEWEST_MINUTES:
            return None
        axes.append(replace(column, values=np.sign(column.values) * (degrees + minutes / 60 + seconds / 3600)))
    return axes[0], axes[1]


def _within(column: Column, limits: tuple[float, float]) -> bool:
    """Nearly all of it, so that a few mistyped or swapped cells change nothing."""
    low, high = np.quantile(column.known, [0.1, 0.9], method="nearest")
    return bool(limits[0] <= low and high <= limits[1])


def _is_far_from_origin(column: Column) -> bool:
    low, high = np.quantile(column.known, [0.02, 0.98], method="nearest")
    return bool(high - low < _WIDEST_STUDY * abs(low) and len(np.unique(column.known)) >= _FEWEST_PLACES)


def _look_like_degrees(x: Column, y: Column) -> bool:
    return _within(x, (-180, 180)) and _within(y, (-90, 90)) and _is_far_from_origin(x) and _is_far_from_origin(y)


def _is_northing_first(x: Column, y: Column) -> bool:
    in_chinese = "坐标" in x.name
    return _within(x, _NORTHINGS) and (_within(y, _ZONED_EASTINGS) or (in_chinese and _within(y, _EASTINGS)))
