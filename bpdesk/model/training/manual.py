"""Training one network exactly as the settings say."""

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings.preparation import Scaling
from bpdesk.data.splits import Split
from bpdesk.data.variables import name_order
from bpdesk.engine.defaults import scaling_of
from bpdesk.engine.fit import Fit
from bpdesk.engine.history import History
from bpdesk.engine.network import Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers import TRAINERS
from bpdesk.model.predictor.model import Model
from bpdesk.model.prior_findings import with_prior_findings
from bpdesk.model.priors import network_signs, signs_of
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.training.lifecycle import FitTraining
from bpdesk.model.training.member_histories import member_histories, networks_of
from bpdesk.model.training.outcome import Outcome, explain_stop
from bpdesk.model.training.plan import architecture_of
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.deciding import decided
from bpdesk.model.validation.run_builder import unchecked_run

MEASURE_NAMES = {
    "mse": phrase("MSE"),
    "sse": phrase("SSE"),
    "rms": phrase("RMS"),
    "huber": phrase("Huber loss"),
    "cross_entropy": phrase("Cross-entropy"),
}
# An output neuron can only give values in its activation's range, so the targets must be scaled into it.
_TARGET_SCALINGS: dict[str, Scaling] = {"logsig": "minmax01", "relu": "minmax01", "tanh": "minmax"}
_NOISE_STREAM = 1 << 20


class ManualTraining(FitTraining):
    """A network for each restart. They are numbered from `first_start`, and a number fixes the starting weights."""

    def __init__(self, problem: Problem, first_start: int = 0) -> None:
        super().__init__(problem)
        settings = problem.settings
        training = problem.rows(Split.TRAINING)
        validation = problem.rows(Split.VALIDATION)
        self.encoding = problem.plain_encoding()
        scaling = _TARGET_SCALINGS.get(settings.output_activation, scaling_of(settings))
        self.transform = problem.target_transform(training, name_order(problem.targets), scaling)
        rows = self._scaled(training)
        if settings.uses("target_noise") and settings.target_noise:
            random = np.random.default_rng((settings.seed, _NOISE_STREAM))
            rows.targets[:] += random.uniform(0, settings.target_noise, rows.targets.shape)
        architecture = architecture_of(settings, len(self.encoding.features), len(self.transform.neurons))
        held = self._scaled(validation) if len(validation) else None
        starts = range(first_start, first_start + settings.restarts)
        signs = network_signs(signs_of(problem), self.encoding, self.transform)
        self.fit = Fit(architecture, settings, [Job(rows, held, (0, start), signs=signs) for start in starts])
        self.fits = [self.fit]

    def _scaled(self, rows: np.ndarray) -> Rows:
        settings = self.problem.settings
        answers = self.problem.answers[rows]
        weights = None
        if settings.balances_classes:
            counts = answers.sum(axis=0)
            weights = len(rows) / np.count_nonzero(counts) / counts[answers.argmax(axis=1)]
        inputs = self.encoding.apply(self.problem.raw, rows, TRAINERS[settings.algorithm].dtype)
        return Rows(inputs, self.transform.apply(answers), weights)

    @property
    def _best(self) -> int:
        """The restart with the lowest validation error, or training error if there are no validation rows."""
        return int(np.nan_to_num(self.fit.validation_errors, nan=np.inf).argmin())

    def snapshot(self) -> Snapshot:
        history = self.history()
        status = Message(
            "epoch",
            "Epoch {epoch} of {limit} · {measure} {error}",
            epoch=self.fit.epochs.max(),
            limit=self.fit.epoch_limit,
            measure=MEASURE_NAMES[history.measure],
            error=history.training[-1] if len(history.training) else np.nan,
        )
        return Snapshot.of(self.problem, self._model_of(self.fit.live_stack()), history, self.progress, status)

    @property
    def can_extend(self) -> bool:
        return any(reason in ("cancelled", "max_epochs", "validation") for reason in self.fit.stop_reasons)

    def model(self) -> Model:
        return self._model_of(self.fit.stack())

    def _model_of(self, stack: Stack) -> Model:
        """The best restart and, if restarts are averaged, the others that did not diverge."""
        kept = [self._best]
        if self.problem.settings.restart_use == "average":
            kept += [i for i, reason in enumerate(self.fit.stop_reasons) if reason != "diverged" and i != kept[0]]
        return self.problem.model_of_stack(self.encoding, stack.select(kept), self.transform)

    def history(self) -> History:
        return self.fit.history(self._best)

    def ending(self) -> tuple[int, str]:
        """The epochs run and the reason for stopping, without the pass over the rows that `outcome` takes."""
        reasons = self.fit.stop_reasons
        reason = None if "cancelled" in reasons else reasons[self._best]
        return int(self.fit.epochs[self._best]), reason or "cancelled"

    def outcome(self) -> Outcome:
        epochs, reason = self.ending()
        best_epoch = int(self.fit.best_epochs[self._best])
        explanation = explain_stop(reason, epochs, best_epoch, self.problem.settings)
        return Outcome(epochs, best_epoch, reason, float(self.fit.sse[self._best]), self.seconds, explanation)

    def result(self) -> Run:
        run = unchecked_run(self.problem, self.model(), self.outcome(), self.history())
        run = replace(run, member_histories=member_histories(run.model, networks_of(self.fits)))
        return decided(with_prior_findings(self.problem, run))
