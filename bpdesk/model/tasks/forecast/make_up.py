"""What a forecast is made of, in sentences for the window, the command line, the report and the exports."""

from collections.abc import Iterator

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.core.settings.forecast import COUNTRIES
from bpdesk.model.tasks.forecast.blend import MEMBERS
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.holiday_effects import HolidayEffect, has_days, has_months

_NOTICEABLE = 0.001  # A difference of logarithms.
_SMOOTHER_NAMES = {
    "trends": Message("member.trends", "exponential smoothing with local and global trends"),
    "damped": Message("member.damped", "exponential smoothing (ETS)"),
    "theta": Message("member.theta", "the Theta method"),
}


def make_up(forecast: Forecast, settings: Settings) -> Iterator[Message]:
    """For each target its members and their shares, its damping and its holidays."""
    for target, variable in enumerate(forecast.series.targets):
        name = variable.name
        if forecast.shares is not None and _lag_share(forecast, target) == 1:
            yield Message(
                "blend.lags_alone",
                "“{name}” is forecast by {member} alone. Exponential smoothing and Theta were given no weight.",
                name=name,
                member=_lag_member_name(forecast, target),
            )
        elif forecast.shares is not None:
            parts = _members(forecast, target, forecast.shares[:, target])
            yield Message("blend.members", "“{name}” is forecast by a weighted mean: {parts}.", name=name, parts=parts)
        if _is_damped(forecast, target) and _lag_share(forecast, target):
            yield Message(
                "damped_growth",
                "“{name}” has grown by a percentage each step. The forecast damps that growth towards a straight line.",
                name=name,
            )
        if (effect := holiday_effect(forecast, target)) and has_months(forecast.series.timeline):
            yield Message(
                "holidays.festival",
                "“{name}” follows the date of the Spring Festival, which changes the days around it by about {change}.",
                name=name,
                change=_change(effect),
            )
        elif effect:
            yield Message(
                "holidays.used",
                "“{name}” follows the public holidays ({country}): a holiday on a working day changes it "
                "by about {change}. The days around a holiday and moved working days have their own effects.",
                name=name,
                country=COUNTRIES[effect.country],
                change=_change(effect),
            )
        elif settings.holidays not in ("auto", "none"):
            yield _no_holidays(forecast, name, settings.holidays)
    if forecast.shares is not None and forecast.backtests:
        yield Message(
            "blend.weighed",
            "The weights start from fixed values, and are adjusted according to the errors on the history and in the "
            "backtests. Each backtest used weights from earlier values only.",
        )


def left_out_of_export(forecast: Forecast) -> Iterator[Message]:
    """Each way in which the single step, fed back, differs from the forecast."""
    shares = forecast.forecaster.shares
    for target, variable in enumerate(forecast.series.targets):
        name = variable.name
        # The shares differ with whether the drivers are given.
        if shares is not None and (shares[:, 0, target] < 1).any():
            yield Message(
                "export_leaves_out.smoothing",
                "bpdesk forecasts “{name}” by a weighted mean: {parts}. This export contains only the autoregression, "
                "with any networks, so its numbers differ from bpdesk's. Its interval is for this part only; the "
                "backtest scores are for the whole model. To export the whole model, train with “Blend with smoothing” "
                "off (blend=false).",
                name=name,
                parts=_members(forecast, target, shares[shares[:, 0, target].argmin(), :, target]),
            )
        if _is_damped(forecast, target):
            yield Message(
                "export_leaves_out.damping",
                "This export does not damp the growth of “{name}”. To do so as bpdesk does, feed the answers back as "
                "they are, and afterwards multiply the one k steps after the first by (1 + g·k) / exp(g·k), with "
                "g = {growth}.",
                name=name,
                growth=forecast.forecaster.network.damped_growth[target],
            )
        if forecast.widths and forecast.widths[-1][0, target] - forecast.upper_widths[-1][0, target] > _NOTICEABLE:
            yield Message(
                "export_leaves_out.levelling",
                "In this export the interval for “{name}” extends by the same factor above and below the forecast. In "
                "bpdesk the upper limit is closer to the forecast.",
                name=name,
            )
        if (effect := holiday_effect(forecast, target)) and has_months(forecast.series.timeline):
            yield Message(
                "export_leaves_out.festival",
                "This export does not know the date of the Spring Festival, so its values of “{name}” for the months "
                "around it are those of an average year.",
                name=name,
            )
        elif effect:
            yield Message(
                "export_leaves_out.holidays",
                "This export has no holiday calendar: it takes and gives “{name}” as on ordinary days. A holiday on a "
                "working day changes it by about {change}.",
                name=name,
                change=_change(effect),
            )


def _members(forecast: Forecast, target: int, shares: np.ndarray) -> list[Message]:
    """Each member that has a share, largest first."""
    names = _SMOOTHER_NAMES | {"lags": _lag_member_name(forecast, target)}
    return [
        Message(
            "part.member_share", "{share}% {member}", share=round(100 * shares[index]), member=names[MEMBERS[index]]
        )
        for index in np.argsort(-shares, kind="stable")
        if shares[index]
    ]


def _lag_member_name(forecast: Forecast, target: int) -> Message:
    parts = forecast.forecaster.network.model.parts
    if any(len(part.stack.architecture.sizes) > 2 and target in part.transform.outputs for part in parts):
        return Message("member.networks", "autoregression with networks")
    return Message("member.autoregression", "linear autoregression (no network helped)")


def _lag_share(forecast: Forecast, target: int) -> float:
    return 1.0 if forecast.shares is None else float(forecast.shares[0, target])


def _is_damped(forecast: Forecast, target: int) -> bool:
    return any(forecast.forecaster.network.damped_growth[target : target + 1])


def holiday_effect(forecast: Forecast, target: int) -> HolidayEffect | None:
    holidays = forecast.forecaster.holidays
    return holidays[target] if holidays else None


def _change(effect: HolidayEffect) -> Message | float:
    if effect.logarithmic:
        return Message("part.percent_change", "{percent}%", percent=round(100 * float(np.expm1(effect.usual))))
    return effect.usual


def _no_holidays(forecast: Forecast, name: str, country: str) -> Message:
    timeline = forecast.series.timeline
    if not has_days(timeline) and not (country == "cn" and has_months(timeline)):
        return Message(
            "holidays.no_days", "Holidays are not used for “{name}”: they need dates, a day apart or less.", name=name
        )
    return Message(
        "holidays.no_effect",
        "The history of “{name}” shows no clear effect of the holidays ({country}), so they are not used.",
        name=name,
        country=COUNTRIES[country],
    )
