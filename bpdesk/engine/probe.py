"""A network's error and gradient, and the working of one step of standard BP, for the step-by-step lesson."""

from dataclasses import dataclass

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import finish
from bpdesk.engine.defaults import resolved
from bpdesk.engine.network import Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.rows import Rows, StackedRows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers.online import Online


@dataclass(frozen=True, eq=False)
class Step:
    """The numbers of one step of standard BP.

    `net_inputs` (before the steepness divides them), `outputs` and `deltas` have an array for each non-input layer.
    A delta is ∂e/∂(net input). `gradient` and `change` are flat like the weights; `after` is the changed network.
    """

    error: float
    net_inputs: list[np.ndarray]
    outputs: list[np.ndarray]
    deltas: list[np.ndarray]
    gradient: np.ndarray
    change: np.ndarray
    after: Stack


def error_and_gradient(stack: Stack, rows: Rows, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """Each network's e = ½ Σ (d - y)², and ∂e/∂w. On softmax outputs e is the cross-entropy; any decay is included."""
    objective = Objective(stack, StackedRows([rows] * stack.networks, np.float64), settings)
    with computing():
        finish(objective.evaluate())
        return objective.cost() / 2, objective.gradient


def online_step(stack: Stack, rows: Rows, row: int, settings: Settings, last_change: np.ndarray | None = None) -> Step:
    """What `online` does to the stack's first network on drawing this row. Momentum carries on from `last_change`."""
    settings = resolved(settings.changed(algorithm="online"))
    before, after = stack.select([0]), stack.select([0])
    trainer = Online(Objective(after, StackedRows([rows], np.float64), settings), settings, [])
    if last_change is not None:
        trainer.change[0] = last_change
    with computing():
        trainer.learn_row(np.array([[row]]))
    passes = trainer.objective.batch(1).passes
    error, gradient = error_and_gradient(before, rows.select(np.array([row])), settings)
    return Step(
        error=float(error[0]),
        net_inputs=[x[0, :, 0] @ layer[0] for x, layer in zip(passes.layer_inputs, before.layers(), strict=True)],
        outputs=[output[:, 0, 0] for output in passes.outputs],
        deltas=[delta[:, 0, 0] for delta in passes.deltas],
        gradient=gradient[0],
        change=trainer.change[0],
        after=after,
    )
