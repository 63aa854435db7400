"""The colours and spacing of the window and of every chart. A colour means the same thing wherever it appears.

Hues follow Okabe and Ito's colour-blind-safe set, with lightness adjusted for contrast on each background.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Spacing:
    """Gaps and margins in logical pixels."""

    xs: int = 4
    s: int = 8
    m: int = 12
    l: int = 16  # noqa: E741
    xl: int = 24
    xxl: int = 40
    radius: int = 8


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    surface: str  # cards and charts
    raised: str  # controls, table headers and hovered items on a surface
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    grid: str
    good: str
    warning: str
    danger: str
    training: str
    validation: str
    test: str
    actual: str
    predicted: str
    goal: str
    positive: str
    negative: str
    series: tuple[str, ...]

    def colour(self, meaning: str | int) -> str:
        """The colour of a field, by its name, or of the categorical series, by a number of any size."""
        return getattr(self, meaning) if isinstance(meaning, str) else self.series[meaning % len(self.series)]


def blend(base: str, tint: str, share: float) -> str:
    """`base` moved `share` of the way to `tint`: for a banner's background, a hovered row, a pale cell."""
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(tint[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


SPACE = Spacing()

LIGHT = Theme(
    dark=False,
    window="#f3f5f8",
    surface="#ffffff",
    raised="#eef1f6",
    border="#d9dee7",
    text="#1b2330",
    muted="#5d6879",
    accent="#2563d9",
    on_accent="#ffffff",
    grid="#e9edf2",
    good="#0a7d5a",
    warning="#9a6200",
    danger="#c2362b",
    training="#2f80d0",
    validation="#e69500",
    test="#009e73",
    actual="#39424f",
    predicted="#b84a9c",
    goal="#7a8596",
    positive="#3f5fd6",
    negative="#e0612f",
    series=(
        "#0072b2",
        "#e69f00",
        "#009e73",
        "#cc79a7",
        "#d55e00",
        "#56b4e9",
        "#7a5fc7",
        "#8c7a1e",
        "#6b7686",
        "#882255",
    ),
)

DARK = Theme(
    dark=True,
    window="#12161d",
    surface="#1a2029",
    raised="#252d39",
    border="#323c4b",
    text="#e4e9f1",
    muted="#98a4b6",
    accent="#6ba3ff",
    on_accent="#0d1524",
    grid="#262e3a",
    good="#46c99b",
    warning="#f0b44c",
    danger="#ff8378",
    training="#5aaef5",
    validation="#f5b13d",
    test="#35c99c",
    actual="#d3dae5",
    predicted="#e58acb",
    goal="#8d99ab",
    positive="#7c96ff",
    negative="#ff8c57",
    series=(
        "#4aa3e8",
        "#f0b232",
        "#35c99c",
        "#e393c0",
        "#f57f3a",
        "#9bd7f7",
        "#a992f0",
        "#d9cf5a",
        "#98a4b6",
        "#d9628f",
    ),
)

PAPER = replace(LIGHT, window="#ffffff", text="#000000", muted="#262626", border="#595959", grid="#ebebeb")

_current = LIGHT
_text_scale = 1.0


def current() -> Theme:
    return _current


def set_current(theme: Theme) -> None:
    """Charts made from now on use `theme`."""
    global _current
    _current = theme


def text_scale() -> float:
    """How much larger than usual the window's text is, as for a projector. Saved figures take no notice."""
    return _text_scale


def set_text_scale(scale: float) -> None:
    global _text_scale
    _text_scale = scale


def enlarged(pixels: float) -> int:
    """A length in the window that has to grow with the text."""
    return round(pixels * _text_scale)
