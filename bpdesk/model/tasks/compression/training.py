"""Training a compression. Auto tries two shapes of network and a linear one, and keeps the best."""

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import Table
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.auto.members import member_fit
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.autoencoder import Components, encoder_and_decoder, with_ordered_codes
from bpdesk.model.tasks.compression.columns import code_size, compression_problem, fit_scaling, mirrored
from bpdesk.model.tasks.compression.compression import Compression, judge
from bpdesk.model.training.lifecycle import FitTraining
from bpdesk.model.training.outcome import Outcome, explain_stop
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.uncertainty.extrapolation import fit_domain
from bpdesk.model.validation.metrics import mean_square
from bpdesk.model.validation.run_builder import plain_run
from bpdesk.model.validation.significance import beats

_LENGTHS = {"quick": 0.35, "standard": 1.0, "thorough": 3.0}
_MOST_CURVE_ROWS = 2000
_LONGEST_CURVE = 40


class CompressionTraining(FitTraining):
    def __init__(self, table: Table, roles: Roles, settings: Settings) -> None:
        problem = compression_problem(table, roles, settings)
        super().__init__(problem)
        self._roles = roles
        self._auto = settings.algorithm == "auto"
        self._codes = code_size(len(problem.inputs), settings)
        self._scaling = fit_scaling(problem)
        validation = problem.rows(Split.VALIDATION)
        self._training = self._scaled(problem.rows(Split.TRAINING))
        validation = subsample(validation, _MOST_CURVE_ROWS) if self._auto else validation
        self._validation = self._scaled(validation) if len(validation) else None
        self.fits = self._auto_fits() if self._auto else [self._manual_fit()]

    def _scaled(self, rows: np.ndarray) -> Rows:
        raw = self.problem.raw[rows]
        return Rows(self._scaling.encoding.apply(raw), self._scaling.transform.apply(raw))

    def _manual_fit(self) -> Fit:
        settings = self.problem.settings
        architecture = mirrored(len(self.problem.inputs), settings.hidden, settings.activation, self._codes)
        jobs = [Job(self._training, self._validation, (0, start)) for start in range(settings.restarts)]
        return Fit(architecture, settings, jobs)

    def _auto_fits(self) -> list[Fit]:
        """Noise on the inputs (Vincent et al. 2008) keeps the networks from memorising; more rows need less of it."""
        settings = self.problem.settings
        rows = len(self._training)
        steps = np.interp(np.log(rows), np.log([50, 1000, 50_000]), [300, 1200, 3000]) * _LENGTHS[settings.effort]
        noise = 0.3 * min(1, (1000 / rows) ** 0.5)
        width = max(128, 4 * self._codes)
        fits: list[Fit] = []
        for hidden, activation, share in (((width, width // 2), "relu", 1.0), ((width,), "squareplus", 0.3)):
            rule = Muon(round(steps), batch=192, noise=noise * share, rate=0.025)
            architecture = mirrored(len(self.problem.inputs), hidden, activation, self._codes)
            job = Job(self._training, self._validation, (len(fits), 0))
            fits.append(member_fit(architecture, rule, [job], settings.seed))
        return fits

    def _best(self) -> tuple[Fit, int, Stack]:
        """The network with the least error on the validation rows, with its fit and its place there."""
        options = [(fit, n, fit.stack().select([n])) for fit in self.fits for n in range(len(fit.jobs))]
        if self._auto:
            with computing():
                options.insert(0, (self.fits[0], 0, Components.of(self._training.inputs).network(self._codes)))
        rows = self._validation or self._training
        errors = np.array([np.nansum((s.predict_mean(rows.inputs) - rows.targets) ** 2, axis=1) for _, _, s in options])
        best = int(np.nan_to_num(errors.mean(axis=1), nan=np.inf).argmin())
        # Auto's linear network stands unless the best one beats it.
        return options[0 if self._auto and not beats(errors[best], errors[0]) else best]

    def _model_of(self, stack: Stack) -> Model:
        return self.problem.model_of_stack(self._scaling.encoding, stack, self._scaling.transform)

    def snapshot(self) -> Snapshot:
        fit = next((fit for fit in self.fits if fit.progress < 1), self.fits[-1])
        sizes = "-".join(map(str, fit.architecture.sizes))
        status = Message("compressing", "Training {sizes} · epoch {epoch}", sizes=sizes, epoch=fit.epochs.max())
        model = self._model_of(fit.live_stack().select([0]))
        return Snapshot.of(self.problem, model, fit.history(), self.progress, status)

    @property
    def can_extend(self) -> bool:
        return self.stopped or (not self._auto and self.fits[0].stop_reasons[0] in ("max_epochs", "validation"))

    def model(self) -> Model:
        with computing():
            return self._model_of(with_ordered_codes(self._best()[2], self._training.inputs))

    def outcome(self) -> Outcome:
        fit, network, stack = self._best()
        epochs, best = int(fit.epochs[network]), int(fit.best_epochs[network])
        ending = "converged" if self._auto else fit.stop_reasons[network]
        reason = ending if ending and not self.stopped else "cancelled"
        text = explain_stop(reason, epochs, best, self.problem.settings)
        if reason == "converged" and self._auto:
            sizes = "-".join(map(str, stack.architecture.sizes))
            linear = set(stack.architecture.activations) == {"linear"}
            kept = Message("part.linear_sizes", "the linear {sizes}", sizes=sizes) if linear else sizes
            text = Message(
                "converged.compression",
                "Auto tried three networks, and chose {kept} by its validation error.",
                kept=kept,
            )
        sse = float(np.nansum((stack.predict_mean(self._training.inputs) - self._training.targets) ** 2))
        return Outcome(epochs, best, reason, sse, self.seconds, text)

    def result(self) -> Run:
        problem = self.problem
        training = problem.rows(Split.TRAINING)
        domain = fit_domain(problem.raw, training, problem.inputs, problem.dependence.among(training).units)
        fit, network, _ = self._best()
        run = plain_run(problem, replace(self.model(), domain=domain), self.outcome(), fit.history(network))
        held = next(split for split in (Split.TEST, Split.VALIDATION, Split.TRAINING) if len(problem.rows(split)))
        with computing():
            compression = self._compression(run, held)
        return replace(run, roles=self._roles, details=compression, verdict=judge(compression, held))

    def _compression(self, run: Run, held: Split) -> Compression:
        """PCA learns from every row that the network used in any way, apart from those that score them both."""
        problem = self.problem
        scaling = self._scaling
        scored = problem.rows(held)
        seen = np.isin(problem.split, [Split.TRAINING, Split.VALIDATION] if held == Split.TEST else [Split.TRAINING])
        components = Components.of(scaling.encoding.apply(problem.raw, np.flatnonzero(seen)))

        def pca_errors(size: int, rows: np.ndarray | slice) -> np.ndarray:
            raw = problem.raw[rows]
            axes = components.leading(size)
            rebuilt = np.empty(raw.shape)
            scaled = (scaling.encoding.apply(raw) - components.centre) @ axes @ axes.T + components.centre
            rebuilt[:, scaling.transform.outputs] = scaling.transform.invert(scaled)
            return mean_square((rebuilt - raw) / scaling.units)

        errors = {
            "network": mean_square((run.predicted - problem.raw) / scaling.units),
            "pca": pca_errors(self._codes, slice(None)),
            "mean": pca_errors(0, slice(None)),
        }
        sizes = range(min(len(problem.inputs), max(_LONGEST_CURVE, self._codes)) + 1)
        sample = subsample(scored, _MOST_CURVE_ROWS)
        curve = np.array([pca_errors(size, sample).mean() for size in sizes])
        encoder, decoder = encoder_and_decoder(run.model, problem.raw[problem.rows(Split.TRAINING)])
        codes = encoder.predict_raw(problem.raw)
        return Compression(encoder, decoder, scaling.units, scaling.shared, codes, errors, curve, scored)
