"""How finely a column's numbers were written down."""

import numpy as np

_MOST_DIGITS = 11  # With more, a number was never rounded by hand.
_FEWEST_SIGNIFICANT = 3  # 300, 350 and 400 are settings, and not numbers rounded to two digits.
_FINER_SHARE = 0.25
_NEAR_WHOLE = 1e-14


def rounding_of(values: np.ndarray) -> np.ndarray:
    """Half a unit in each value's last place, for a column written to so many decimals, or so many digits.

    It is 0 for a column that was not rounded.
    """
    known = np.abs(values[np.isfinite(values) & (values != 0)])
    if not len(known):
        return np.zeros(len(values))
    digits = np.arange(1, _MOST_DIGITS + 1)[:, None]
    powers = _leading_power(known)
    with np.errstate(all="ignore"):
        scaled = known / 10.0**powers * 10.0 ** (digits - 1)
        whole = np.abs(scaled - np.round(scaled)) <= _NEAR_WHOLE * scaled
    # Some rows may have been added later, with more digits.
    rounded = whole[-1]
    if 2 * rounded.sum() < len(known):
        return np.zeros(len(values))
    used = whole[:, rounded].argmax(axis=0) + 1
    last_decimal = min(np.sort(powers[rounded] - used + 1)[int(_FINER_SHARE * len(used))], 0)
    last_digit = _leading_power(np.abs(values)) - max(used.max(), _FEWEST_SIGNIFICANT) + 1
    return 10.0 ** np.fmax(last_digit, last_decimal) / 2


@np.errstate(all="ignore")
def _leading_power(sizes: np.ndarray) -> np.ndarray:
    return np.floor(np.log10(sizes))
