"""How a series is forecast."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings.about import About, Section, SettingsGroup, When

MOST_STEPS = 2000
_FORECAST: When = {"task": ("forecast",)}
Holidays = Literal[
    "auto", "none", "cn", "us", "gb", "de", "fr", "it", "es", "ru", "jp", "kr", "in", "sg", "au", "ca", "br"
]
COUNTRIES = {
    "cn": Message("country.cn", "China"),
    "us": Message("country.us", "United States"),
    "gb": Message("country.gb", "United Kingdom"),
    "de": Message("country.de", "Germany"),
    "fr": Message("country.fr", "France"),
    "it": Message("country.it", "Italy"),
    "es": Message("country.es", "Spain"),
    "ru": Message("country.ru", "Russia"),
    "jp": Message("country.jp", "Japan"),
    "kr": Message("country.kr", "South Korea"),
    "in": Message("country.in", "India"),
    "sg": Message("country.sg", "Singapore"),
    "au": Message("country.au", "Australia"),
    "ca": Message("country.ca", "Canada"),
    "br": Message("country.br", "Brazil"),
}


def _lag_list(lags: object) -> object:
    """Accept "1,2,12" and "1-3, 12". A number alone means every lag up to it."""
    if isinstance(lags, list | tuple):
        lags = ",".join(map(str, lags))
    if not isinstance(lags, str | int):
        return lags
    text = str(lags).strip("[](), ")
    found: set[int] = set()
    for part in filter(None, re.split(r"[\s,;、]+", f"1-{text}" if text.isdigit() else text)):
        first, _, last = part.partition("-")
        found.update(range(int(first), min(int(last or first), MOST_STEPS + 1) + 1))
    return sorted(found)


class ForecastSettings(SettingsGroup):
    horizon: Annotated[
        int | None,
        Field(ge=1, le=MOST_STEPS),
        About(
            Section.COLUMNS,
            phrase("Steps ahead"),
            phrase("How many steps to forecast and to backtest. The automatic value is about one season."),
            when=_FORECAST,
        ),
    ] = None
    season: Annotated[
        int | None,
        Field(ge=0, le=MOST_STEPS),
        About(
            Section.COLUMNS,
            phrase("Season length"),
            phrase("The number of steps after which the pattern repeats, such as 12 for months. 0 for none."),
            when=_FORECAST,
        ),
    ] = None
    lags: Annotated[
        Annotated[tuple[Annotated[int, Field(ge=1, le=MOST_STEPS)], ...], Field(min_length=1, max_length=400)] | None,
        BeforeValidator(_lag_list),
        About(
            Section.COLUMNS,
            phrase("Lags"),
            phrase(
                "The earlier time steps that the network uses, such as 1-3,12. A single number means all lags from 1 "
                "up to it."
            ),
            when=_FORECAST,
        ),
    ] = None
    difference: Annotated[
        Literal["auto", "none", "step", "season", "both"],
        About(
            Section.COLUMNS,
            phrase("Differencing"),
            phrase(
                "Models the change instead of the value itself, so that a growing series can keep growing in the "
                "forecast."
            ),
            when=_FORECAST,
            choices={
                "auto": phrase("Automatic"),
                "none": phrase("None"),
                "step": phrase("First difference"),
                "season": phrase("Seasonal difference"),
                "both": phrase("Both"),
            },
        ),
    ] = "auto"
    series_transform: Annotated[
        Literal["auto", "none", "sqrt", "log"],
        About(
            Section.COLUMNS,
            phrase("Transform"),
            phrase("The logarithm suits a series whose swings grow with its level; the square root is milder."),
            when=_FORECAST,
            choices={
                "auto": phrase("Automatic"),
                "none": phrase("None"),
                "sqrt": phrase("Square root"),
                "log": phrase("Logarithm"),
            },
        ),
    ] = "auto"
    spikes: Annotated[
        Literal["missing", "keep"],
        About(
            Section.COLUMNS,
            phrase("Isolated spikes"),
            phrase("What to do with a single value far from both of its neighbours. It is reported either way."),
            when=_FORECAST,
            choices={"missing": phrase("Treat as missing"), "keep": phrase("Keep")},
        ),
    ] = "missing"
    holidays: Annotated[
        Holidays,
        About(
            Section.COLUMNS,
            phrase("Public holidays"),
            phrase(
                "Whose calendar a daily or hourly series follows. Automatic tries them all. A calendar is used only "
                "if the history shows its effect. A monthly series can follow the Spring Festival."
            ),
            when=_FORECAST,
            choices={"auto": phrase("Automatic"), "none": phrase("None"), **COUNTRIES},
        ),
    ] = "auto"
    blend: Annotated[
        bool,
        About(
            Section.TRAINING,
            phrase("Blend with smoothing"),
            phrase(
                "Average the networks with exponential smoothing and Theta, which is usually more accurate. Exported "
                "formulas and code cannot include those methods."
            ),
            when={**_FORECAST, "algorithm": ("auto",)},
            advanced=True,
        ),
    ] = True
    backtests: Annotated[
        int,
        Field(ge=0, le=50),
        About(
            Section.VALIDATION,
            phrase("Backtest refits"),
            phrase(
                "The last third of the series is forecast from earlier values only. Over that period the model is "
                "retrained this many times. 0 gives no backtests, and so no verdict and no interval."
            ),
            when=_FORECAST,
        ),
    ] = 4
