"""Every setting, in one frozen model."""

import difflib
from typing import Any, Self

from pydantic import ValidationError

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings.about import About
from bpdesk.core.settings.algorithm import MANUAL, AlgorithmSettings, EffortSettings
from bpdesk.core.settings.compression import CompressionSettings
from bpdesk.core.settings.forecast import ForecastSettings
from bpdesk.core.settings.network import NetworkSettings
from bpdesk.core.settings.preparation import PreparationSettings
from bpdesk.core.settings.stopping import StoppingSettings
from bpdesk.core.settings.task import TaskSettings
from bpdesk.core.settings.training import TrainingSettings
from bpdesk.core.settings.values import describe_allowed, parse_typed

_MOST_NEURONS_FOR_LM = 50


# pydantic lists the last base's fields first.
class Settings(
    PreparationSettings,
    StoppingSettings,
    TrainingSettings,
    NetworkSettings,
    EffortSettings,
    AlgorithmSettings,
    CompressionSettings,
    ForecastSettings,
    TaskSettings,
):
    def changed(self, **changes: Any) -> Self:
        """A copy with other values, given as values or as typed text. A bad one raises a `BpdeskError`."""
        fields = type(self).model_fields
        for key in changes.keys() - fields.keys():
            raise BpdeskError(
                "unknown_setting",
                "There is no setting named “{key}”. Similar names: {nearest}.",
                key=key,
                nearest=difflib.get_close_matches(key, fields, cutoff=0),
            )
        parsed = {key: parse_typed(fields[key], value) for key, value in changes.items()}
        try:
            return self.model_validate(self.__dict__ | parsed)
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            raise BpdeskError(
                "bad_setting",
                "{label} ({key}) cannot be “{value}”. It must be {allowed}.",
                label=about(key).label,
                key=key,
                value=str(changes[key]),
                allowed=describe_allowed(fields[key]),
            ) from None

    def requested(self, **changes: Any) -> Self:
        """Like `changed`, but asking Auto for hidden=8 or the like means a manual network that takes it."""
        settings = self.changed(**changes)
        if "algorithm" in changes or settings.algorithm in MANUAL["algorithm"]:
            return settings
        # lm is best for a small network, but its cost grows with the cube of the weights. One with codes is mirrored.
        is_large = settings.uses("codes") or sum(settings.hidden) > _MOST_NEURONS_FOR_LM
        names = ("adam" if is_large else "lm", "adam", *MANUAL["algorithm"])
        candidates = (settings, *(settings.changed(algorithm=name) for name in names))
        return max(candidates, key=lambda candidate: sum(map(candidate.uses, changes)))

    @property
    def classifies(self) -> bool:
        return self.task in about("class_coding").when["task"]

    @property
    def balances_classes(self) -> bool:
        return self.uses("class_weights") and self.class_weights == "balanced"

    def uses(self, key: str) -> bool:
        """Whether a setting has any effect, given the others."""
        return all(getattr(self, other) in values for other, values in about(key).when.items())


def about(key: str) -> About:
    return next(item for item in Settings.model_fields[key].metadata if isinstance(item, About))
