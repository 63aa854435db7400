"""What an input's lowest, median and highest value say about the values below its range."""

from bpdesk.data.variables import Variable

# A skewed input has half its rows in this lowest share of its range.
_SKEWED_SHARE = 1 / 3
# Ratios of the highest value to the lowest.
_LOG_SPAN, _WIDE_SPAN, _LOG_AXIS_SPAN = 10, 20, 100
# Evenly spread values that come this near 0, as a share of their range, may as well go on through it.
_NEAR_ZERO = 0.02
_MOST_FACTOR_BELOW = 10
_ROUNDING = 1e-9


def floor_of(low: float, median: float, high: float, tolerance: float) -> float:
    """The least value that is like the data, where 0 or a log scale sets one; otherwise -inf.

    `tolerance` is the step that is allowed below the range, as a share of it. `median` is NaN if it is not known.
    """
    if not 0 <= low < high:
        return -float("inf")
    skewed = _is_skewed(low, median, high)
    if skewed and not low:
        return -_ROUNDING * high
    if skewed and high >= _LOG_SPAN * low:
        return low * max(float((low / high) ** tolerance), 1 / _MOST_FACTOR_BELOW)
    is_even = abs(median - (low + high) / 2) <= (0.5 - _SKEWED_SHARE) * (high - low)
    reaches_zero = not low or (is_even and low < _NEAR_ZERO * (high - low))
    return low / _MOST_FACTOR_BELOW if skewed or (high >= _WIDE_SPAN * low and not reaches_zero) else -float("inf")


def spans_decades(variable: Variable) -> bool:
    """Whether a linear axis would crowd most of its values into a corner."""
    low, high = variable.low, variable.high
    return variable.kind == "number" and 0 < _LOG_AXIS_SPAN * low <= high and _is_skewed(low, variable.typical, high)


def _is_skewed(low: float, median: float, high: float) -> bool:
    return median - low < _SKEWED_SHARE * (high - low)
