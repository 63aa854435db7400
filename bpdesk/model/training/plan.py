"""The network that the settings describe, before any training, and the textbook's rules for its size."""

from __future__ import annotations

import math
from dataclasses import dataclass

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.engine.network import Architecture
from bpdesk.model.problem import MOST_LEVELS, target_columns
from bpdesk.model.tasks.compression.columns import code_size, compressed_names, mirrored
from bpdesk.model.tasks.forecast.series import check_roles
from bpdesk.model.tasks.forecast.spec import at_lag
from bpdesk.model.training.manual import architecture_of


@dataclass(frozen=True)
class Plan:
    architecture: Architecture
    input_names: list[str]
    output_names: list[str]


def plan_network(table: Table, roles: Roles, settings: Settings) -> Plan:
    """Raises a `BpdeskError` if the roles allow no network."""
    if settings.task == "compression":
        names = compressed_names(table, roles)
        return Plan(
            mirrored(len(names), settings.hidden, settings.activation, code_size(len(names), settings)), names, names
        )
    if settings.task == "forecast":
        return _plan_forecast(table, roles, settings)
    targets = target_columns(table, roles, settings)
    outputs = list(targets[0].levels[:MOST_LEVELS] or roles.targets)
    inputs = [name for column in roles.inputs for name in _input_names(table[column])]
    return Plan(architecture_of(settings, len(inputs), len(outputs)), inputs, outputs)


def _plan_forecast(table: Table, roles: Roles, settings: Settings) -> Plan:
    """Proposing lags is work for the training thread, so three stand in for those that are not given."""
    check_roles(table, roles)
    inputs = [at_lag(name, lag) for name in roles.targets for lag in settings.lags or (1, 2, 3)]
    inputs += [at_lag(name, 0) for name in roles.inputs]
    outputs = [at_lag(name, 0) for name in roles.targets]
    return Plan(architecture_of(settings, len(inputs), len(outputs)), inputs, outputs)


def root_rule(inputs: int, outputs: int) -> range:
    """√(inputs + outputs) + a, for a from 1 to 10."""
    root = round(math.sqrt(inputs + outputs))
    return range(root + 1, root + 11)


def doubling_rule(inputs: int) -> int:
    return 2 * inputs + 1


def _input_names(column: Column) -> list[str]:
    levels = column.levels[-1:] if len(column.levels) <= 2 else column.levels[:MOST_LEVELS]
    return [f"{column.name} = {level}" for level in levels] or [column.name]
