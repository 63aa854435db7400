"""What is really made of a recipe, when each input may be off by its tolerance."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from bpdesk.analysis.constraints import Tolerance
from bpdesk.analysis.context import AnalysisContext
from bpdesk.core.errors import BpdeskError
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.scales import in_units, on_scale, slopes

_FEWEST_PROBES, _MOST_PROBES = 4, 12
_UNIFORM_DEVIATION = 3**-0.5  # of a number drawn from -1 to 1


def takes_tolerance(variable: Variable) -> bool:
    return variable.kind == "number" and not variable.derivation


class Tolerances:
    """Those of the `given` ones that are on this model's inputs. `inputs` has their indices."""

    def __init__(self, context: AnalysisContext, given: Sequence[Tolerance]) -> None:
        self._context = context
        self.given = [each for each in given if each.name in context.names]
        self.inputs = [context.names.index(each.name) for each in self.given]
        for each, index in zip(self.given, self.inputs, strict=True):
            each.check()
            if not takes_tolerance(context.inputs[index]):
                raise BpdeskError(
                    "bad_tolerance.input",
                    "“{name}” cannot have a tolerance. Only numeric inputs that you set can have one; computed inputs "
                    "vary with them.",
                    name=each.name,
                )
        self._absolute = np.array([0 if each.percent else each.amount for each in self.given])
        self._relative = np.array([each.amount / 100 if each.percent else 0 for each in self.given])

    def __len__(self) -> int:
        return len(self.given)

    def made(self, raw: np.ndarray, slips: np.ndarray) -> np.ndarray:
        """Batches x rows x inputs. `slips` is batches x tolerances: from -1 to 1, how much of each a batch is off.

        A mixture is scaled back to its sum, as it is when the parts are weighed, and computed inputs follow.
        """
        context, aimed = self._context, raw[:, self.inputs]
        values = aimed + slips[:, None] * (self._absolute + self._relative * np.abs(aimed))
        # There is no less of an ingredient than none.
        floor = np.where((context.low[self.inputs] >= 0) & (aimed >= 0), 0, -np.inf)
        made = np.repeat(raw[None], len(slips), axis=0)
        made[..., self.inputs] = np.maximum(values, floor)
        for parts in context.mixtures:
            total, weighed = raw[:, parts].sum(axis=1), made[..., parts].sum(axis=2)
            made[..., parts] *= np.divide(total, weighed, out=np.ones_like(weighed), where=total * weighed > 0)[
                ..., None
            ]
        return context.model.derived.completed(made)

    def outputs(self, made: np.ndarray) -> np.ndarray:
        """The model's, for batches x rows x inputs."""
        outputs = self._context.model.predict_raw(made.reshape(-1, made.shape[-1]))
        return outputs.reshape(*made.shape[:-1], outputs.shape[-1])

    def moments(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The outputs' mean and standard deviation over the batches of each row, estimated from a few probes."""
        targets = self._context.model.targets
        probed = on_scale(self.outputs(self.made(raw, self.probes)), targets)
        mean = in_units(probed.mean(axis=0), targets)
        return mean, probed.std(axis=0) * slopes(mean, targets)

    @cached_property
    def probes(self) -> np.ndarray:
        """Slips with the mean and covariance of the true ones, so that the moments of a linear model are exact.

        Cosines are such a set. For more tolerances than there are cosines, each gets a random blend of them.
        """
        count = min(max(len(self) + 1, _FEWEST_PROBES), _MOST_PROBES)
        cosines = 2**0.5 * np.cos(np.outer(np.arange(count) + 0.5, np.arange(1, count)) * math.pi / count)
        blends = np.eye(count - 1, len(self))
        if len(self) >= count:
            blends = np.random.default_rng(0).normal(size=blends.shape)
        return _UNIFORM_DEVIATION * cosines @ (blends / np.linalg.norm(blends, axis=0))
