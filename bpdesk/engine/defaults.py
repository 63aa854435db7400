"""Each algorithm's own values for the settings that were left to it."""

from bpdesk.core.settings import Settings

# MATLAB's six validation checks suit algorithms that make long strides. One that creeps, or whose error is jittery
# from epoch to epoch, would be stopped by them long before it had learnt.
_DEFAULTS: dict[str, dict[str, float]] = {
    "online": {"learning_rate": 0.02, "momentum": 0.0, "patience": 50},
    "gd": {"learning_rate": 0.01, "patience": 100},
    "gdm": {"learning_rate": 0.01, "momentum": 0.9, "patience": 100},
    "gda": {"learning_rate": 0.01, "patience": 100},
    "gdx": {"learning_rate": 0.01, "momentum": 0.9, "patience": 100},
    "rprop": {"patience": 50},
    "scg": {"patience": 50},
    "lbfgs": {"patience": 50},
    "lm": {"patience": 6},
    "adam": {"learning_rate": 0.01, "patience": 200},
}


def resolved(settings: Settings) -> Settings:
    """The same settings with the algorithm's defaults in place of None."""
    defaults = _DEFAULTS.get(settings.algorithm, {})
    return settings.model_copy(update={key: value for key, value in defaults.items() if getattr(settings, key) is None})
