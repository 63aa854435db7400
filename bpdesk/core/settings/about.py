"""How a setting is declared. The panel, `--set`, the saved file and the reference page all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from pydantic import BaseModel, ConfigDict

from bpdesk.core.messages import Message, phrase

When = Mapping[str, tuple[object, ...]]


class Section(Enum):
    """The panel's sections, in order."""

    COLUMNS = phrase("Columns")
    TRAINING = phrase("Training")
    NETWORK = phrase("Network")
    SCALING = phrase("Scaling")
    STOPPING = phrase("Stopping")
    VALIDATION = phrase("Validation")


@dataclass(frozen=True, eq=False)
class About:
    """What people are told of a setting. It goes in the field's `Annotated`, beside its range.

    `when` maps other settings' keys to the values under which this one has an effect. `choices` labels the values of
    a `Literal`. An `advanced` setting is folded away in the panel. `None` as a value means "choose for me".
    """

    section: Section
    label: Message
    help: Message
    when: When = field(default_factory=dict)
    choices: Mapping[str, Message] = field(default_factory=dict)
    advanced: bool = False


class SettingsGroup(BaseModel):
    """Some related settings. `Settings` inherits every group."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
