"""A trained model: it takes and gives the user's units."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from bpdesk.data.classes import sought_class
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.table import Kind, Table
from bpdesk.data.variables import Variable
from bpdesk.model.predictor.assessment import Assessment
from bpdesk.model.predictor.bounds import Bounds, bounded
from bpdesk.model.predictor.decision import Coding, Decision
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.prediction import NO_CLASS, Prediction, class_column
from bpdesk.model.predictor.scales import in_units, on_scale, slopes
from bpdesk.model.uncertainty.calibration import tempered
from bpdesk.model.uncertainty.extrapolation import TrainingDomain
from bpdesk.model.uncertainty.intervals import DEVIATIONS, Intervals
from bpdesk.model.uncertainty.safeguards import Safeguards, UsualOutputs

_BLOCK_ROWS = 65_536


@dataclass(frozen=True, eq=False)
class Model:
    """The weighted sum of its parts. Its outputs are its targets or, with a `coding`, the classes of its one target.

    A logarithmic target is summed as logarithms, so it is the weighted geometric mean of its parts.
    Numbers are then clipped to `bounds` (low and high per target; None is open). Softmax probabilities are raised to
    the power 1 / `temperature` and made to sum to 1 again. The `decision` corrects them to the true shares of the
    classes, and picks the class.
    """

    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    parts: tuple[Part, ...]
    coding: Coding | None = None
    bounds: tuple[Bounds, ...] = ()
    temperature: float = 1.0
    intervals: Intervals | None = None
    domain: TrainingDomain | None = None
    safeguards: Safeguards = field(default_factory=Safeguards)
    decision: Decision = field(default_factory=Decision)

    @property
    def output_names(self) -> tuple[str, ...]:
        return self.targets[0].levels if self.coding else tuple(target.name for target in self.targets)

    @property
    def event_class(self) -> int:
        """The index of the class that is looked for: the costly one, or else the one that says yes, or the rarest."""
        if self.decision.event is not None:
            return self.decision.event
        target = self.targets[0]
        shares = np.arange(len(target.levels)) == target.typical
        return sought_class(target.levels, shares, target.name) if self.coding else 0

    @property
    def undecided(self) -> "Model":
        """Without the decision rule: it gives the probabilities that were learnt, and calls the likeliest class."""
        return replace(self, decision=Decision()) if self.coding else self

    @cached_property
    def derived(self) -> DerivedInputs:
        """The inputs that it computes. Whatever the raw matrix holds for them, their formulas decide."""
        return DerivedInputs(self.inputs)

    @property
    def input_kinds(self) -> dict[str, Kind]:
        """The kind of each input column, for reading a file of new rows."""
        return {self.inputs[index].name: self.inputs[index].kind for index in self.derived.given}

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        """The raw matrix, rows x inputs -> rows x outputs."""
        return self.bounded(self._forward(self.derived.completed(raw), with_disagreement=False)[0])

    def bounded(self, outputs: np.ndarray) -> np.ndarray:
        """Clip in place to the targets' bounds."""
        return bounded(outputs, self.bounds)

    def outputs_and_disagreement(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The outputs, and the weighted standard deviation between the parts on each target's scale: rows x outputs."""
        outputs, disagreement = self._forward(self.derived.completed(raw), with_disagreement=True)
        return self.bounded(outputs), disagreement

    def spread(self, raw: np.ndarray, outputs: np.ndarray | None = None) -> np.ndarray:
        """The standard deviation that goes with the interval, rows x outputs.

        With `outputs` that came from elsewhere, such as held-out ones, it is not widened by the parts' disagreement.
        """
        if outputs is None:
            return self.assess(raw).spread
        raw = self.derived.completed(raw)
        return self._spread(raw, outputs, self._measures(raw)[2]) * slopes(outputs, self.targets)

    def interval(self, outputs: np.ndarray, spread: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The ends of the 90% interval. For a logarithmic target they are a factor below and above the output."""
        centres = on_scale(outputs, self.targets)
        widths = DEVIATIONS * spread / slopes(outputs, self.targets)
        return self.bounded(in_units(centres - widths, self.targets)), self.bounded(
            in_units(centres + widths, self.targets)
        )

    def assess(self, raw: np.ndarray, flags_only: bool = False) -> Assessment:
        """The outputs and all that is known of their worth, from one pass through the networks.

        With `flags_only`, which is quicker, there is no spread, and a distance tells only whether it is over 1.
        """
        raw = self.derived.completed(raw)
        unbounded, disagreement = self._forward(raw, with_disagreement=bool(self.safeguards.disagreement))
        outputs = self.bounded(unbounded.copy())
        measures, own_measures, gaps = self._measures(raw, flags_only)
        spread = outputs * np.nan if flags_only else self._spread(raw, outputs, gaps)
        spread = self.safeguards.widened(spread, disagreement) * slopes(outputs, self.targets)
        return Assessment(
            inputs=self.inputs,
            targets=self.targets,
            domain=self.domain,
            raw=raw,
            outputs=outputs,
            unbounded=unbounded,
            spread=spread,
            input_measures=measures,
            unmeasured=own_measures,
            failing={region: region.measure(raw) for region in self.safeguards.failures},
            excess=self.usual_outputs.excess(unbounded) if self.usual_outputs else np.empty((len(raw), 0)),
            disagreement=self.safeguards.relative(disagreement),
            undefined=dict(zip(self.derived.order, self.derived.undefined(raw).T, strict=True)),
        )

    @cached_property
    def usual_outputs(self) -> UsualOutputs | None:
        """None for classes, and for a model that only rebuilds its inputs: those have been judged already."""
        if self.coding or self.targets == self.inputs:
            return None
        return UsualOutputs.of(self.targets, self.bounds, self.safeguards.guessed_bounds)

    def _forward(self, raw: np.ndarray, with_disagreement: bool) -> tuple[np.ndarray, np.ndarray]:
        """The outputs before they are bounded, and the parts' disagreement, which has no columns unless asked for."""
        outputs = np.zeros((len(raw), len(self.output_names)))
        disagreement = np.zeros((len(raw), outputs.shape[1] if with_disagreement else 0))
        for start in range(0, len(raw), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            answers = []
            for part in self.parts:
                predicted = part.predict(raw[block])
                for output, column, weight in zip(part.transform.outputs, predicted.T, part.weights, strict=True):
                    if not self.coding and self.targets[output].logarithmic:
                        column = np.log(column)
                    outputs[block, output] += column * weight
                    if with_disagreement:
                        answers.append((output, column, weight))
            for output, column, weight in answers:
                # Parts that are past the same limit give the same answer.
                gap = self._limited(column, output) - self._limited(outputs[block, output], output)
                disagreement[block, output] += gap * gap * weight
        outputs = tempered(in_units(outputs, self.targets), self.temperature)
        return self.decision.corrected(outputs, self.coding), np.sqrt(disagreement)

    def _limited(self, values: np.ndarray, output: int) -> np.ndarray:
        """`values` are on the target's scale, and so is the result."""
        low, high = self.bounds[output] if self.bounds else (None, None)
        if self.targets[output].logarithmic:
            low, high = (np.log(end) if end and end > 0 else None for end in (low, high))
        return np.clip(values, low, high)

    def _measures(
        self, raw: np.ndarray, flags_only: bool = False
    ) -> tuple[np.ndarray, dict[int, np.ndarray], list[np.ndarray]]:
        """The domain's measures, the largest by where each target was measured, and each target's gaps."""
        if self.domain is None:
            return np.zeros((1, len(raw))), {}, [np.zeros(len(raw))] * len(self.targets)
        measures, shared = self.domain.measures_and_gaps(raw, flags_only)
        own, gaps = {}, [shared] * len(self.targets)
        for output, domain in self.safeguards.own_domains.items():
            own_measures, own_gaps = domain.measures_and_gaps(raw, flags_only)
            own[output], gaps[output] = own_measures.max(axis=0), own_gaps if self.safeguards.widens else shared
        for region in self.safeguards.missing:
            if not region.failed:
                measure = region.measure(raw)
                own |= {output: np.fmax(own.get(output, 0), measure) for output in region.outputs}
        return measures, own, gaps

    def _spread(self, raw: np.ndarray, outputs: np.ndarray, gaps: list[np.ndarray]) -> np.ndarray:
        """On each target's scale."""
        if self.intervals is None:
            return outputs * np.nan
        return self.intervals.half_widths(raw, on_scale(outputs, self.targets), np.column_stack(gaps)) / DEVIATIONS

    def classes(self, outputs: np.ndarray) -> np.ndarray:
        """Each row's class code, by the decision rule. Under the textbook's coding it may be `decision.INVALID`."""
        return self.decision.classes(outputs, self.coding)

    def class_name(self, outputs: np.ndarray) -> str:
        """The class of one row's outputs."""
        return class_column("", self.targets[0], self.classes(outputs[None])).text(0)

    def threshold_of(self, code: int) -> float | None:
        """The probability from which this class is predicted. None if that depends on the other classes too."""
        threshold = self.decision.threshold
        if threshold is not None and code == self.decision.event:
            return threshold
        return None if len(self.output_names) != 2 else 0.5 if threshold is None else 1 - threshold

    def predict(self, table: Table) -> Prediction:
        """Predict the table's rows. Its columns are matched by name."""
        matched = self.derived.read(table)
        # A row with text that the model cannot use, or with no input at all, is outside the data too.
        unknown = matched.unusable | np.isnan(matched.values).all(axis=1)
        assessment = self.assess(matched.values)
        prediction = self._prediction(assessment)
        notes = (*matched.notes, *assessment.notes(table))
        return replace(prediction, extrapolation=prediction.extrapolation | unknown, notes=notes)

    def prediction(self, raw: np.ndarray) -> Prediction:
        """Outputs with their intervals and extrapolation flags."""
        return self._prediction(self.assess(raw))

    def _prediction(self, assessment: Assessment) -> Prediction:
        outputs = assessment.outputs
        if self.coding:  # A row with no input at all gets no class.
            outputs = np.where(np.isnan(assessment.raw).all(axis=1, keepdims=True), np.nan, outputs)
        low, high = self.interval(outputs, assessment.spread)
        return Prediction(
            inputs=self.inputs,
            targets=self.targets,
            raw=assessment.raw,
            outputs=outputs,
            low=low,
            high=high,
            classes=np.where(np.isnan(outputs[:, 0]), NO_CLASS, self.classes(outputs)) if self.coding else None,
            extrapolation=assessment.distance > 1,
        )
