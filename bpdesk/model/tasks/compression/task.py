"""The compression as a task."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.core.records import Record
from bpdesk.core.settings import Settings
from bpdesk.data import names
from bpdesk.data.proposals import propose_task
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Column, Table, table_of_lines
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Answers, Distil, Exported, Task, scored_rows
from bpdesk.model.tasks.compression.autoencoder import code_columns
from bpdesk.model.tasks.compression.columns import code_size, compressed_names, mirrored
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.training.plan import Plan
from bpdesk.model.validation.metrics import mean_square
from bpdesk.model.validation.row_sets import SPLIT_NAMES

if TYPE_CHECKING:
    from bpdesk.model.training.lifecycle import Training

_SHORTEST_NUMBERED_SERIES = 8
_NO_TARGET = Message(
    "no_target_to_explain",
    "A compression network reproduces its inputs, so it has no target to explain or improve. Choose a target, "
    "and train with the task “Predict a number” or “Predict a class”.",
)


class CompressionTask(Task):
    answer = phrase("a compression")
    uses = ("rows",)
    refusals = dict.fromkeys(("explore", "optimize"), _NO_TARGET)
    details = Compression
    records = (
        Record(
            Compression,
            coder=Annotated[Model, "encoder"],
            decoder=Model,
            units=np.ndarray,
            shared=bool,
            codes=np.ndarray,
            errors=dict[str, np.ndarray],
            pca_curve=np.ndarray,
            scored=np.ndarray,
        ),
    )

    def roles(self, table: Table, roles: Roles) -> Roles:
        """A class names the rows; any other target is one more column to compress."""
        targets = roles.targets
        is_class = propose_task(table, targets) == "classification"
        named_as_target = any(names.TARGET.search(names.words(name)) for name in targets)
        # One column beside a long numbered series, such as a spectrum, is what the series measures.
        stems = set(map(_stem, roles.inputs))
        is_series = len(roles.inputs) >= _SHORTEST_NUMBERED_SERIES and len(stems) == 1
        beside_series = is_series and stems.isdisjoint(map(_stem, targets))
        return roles.assign("label" if is_class or named_as_target or beside_series else "input", *targets)

    def plan(self, table: Table, roles: Roles, settings: Settings) -> Plan:
        columns = compressed_names(table, roles)
        codes = code_size(len(columns), settings)
        return Plan(mirrored(len(columns), settings.hidden, settings.activation, codes), columns, columns)

    def start(self, table: Table, roles: Roles, settings: Settings) -> Training:
        from bpdesk.model.tasks.compression.training import CompressionTraining

        return CompressionTraining(table, roles, settings)

    def unused_inputs(self, run: Run) -> list[str]:
        taken = set(run.model_roles.inputs)
        return [name for name in run.roles.inputs if name not in taken]

    def scores(self, run: Run) -> Table:
        lines = []
        for split, (rows, network, pca, mean) in _errors_by_split(run).items():
            kept = [100 * (1 - error / mean) if mean else np.nan for error in (network, pca)]
            lines.append([str(SPLIT_NAMES[split]), rows, network, pca, *kept])
        headings = [tr("Split"), tr("Count"), tr("MSE"), tr("MSE of PCA"), tr("Variance kept %"), tr("Kept by PCA %")]
        return table_of_lines(headings, lines)

    def metrics(self, run: Run) -> dict[str, Any]:
        compression = Compression.of(run)
        found: dict[str, Any] = {"codes": compression.size, "shared_units": compression.shared}
        for split, figures in _errors_by_split(run).items():
            found[split.name.lower()] = dict(zip(("rows", "mse", "pca_mse", "mean_mse"), figures, strict=True))
        return found

    def main_scores(self, run: Run) -> dict[str, float]:
        compression = Compression.of(run)
        return {tr("Held-out MSE"): compression.error("network"), tr("MSE of PCA"): compression.error("pca")}

    def brief_score(self, run: Run) -> str:
        return tr("MSE {value}", value=Compression.of(run).error("network"))

    def predict(self, run: Run, table: Table, in_words: bool) -> Answers:
        """Each row's codes, mean squared error, reconstruction and extrapolation flag."""
        compression = Compression.of(run)
        prediction = run.model.predict(table)
        errors = mean_square((prediction.outputs - prediction.raw) / compression.units)
        error_column = Column(tr("MSE") if in_words else "reconstruction_mse", "number", errors)
        *with_intervals, flags = prediction.answer_columns(in_words)
        codes = code_columns(compression.encoder.predict_raw(prediction.raw), in_words)
        return Answers(Table((*codes, error_column, *with_intervals[::3], flags)), prediction.notes)

    def case_model(self, run: Run) -> Model:
        encoder = Compression.of(run).encoder
        codes = (replace(code, name=tr("Code {number}", number=n)) for n, code in enumerate(encoder.targets, 1))
        return replace(encoder, targets=tuple(codes))

    def export(self, run: Run) -> Exported:
        note = phrase("The outputs are the codes to which a row is compressed.")
        return Exported(Compression.of(run).encoder, (note,))

    def simplify(self, run: Run, distil: Distil) -> Exported:
        """Codes have no true values, so the cost is how far they move."""
        full = self.export(run)
        [simple] = distil([(full.model, run.raw(run.rows(Split.TRAINING)))])
        raw = run.raw(scored_rows(run))
        codes = full.model.predict_raw(raw)
        moved = np.sqrt(np.mean((simple.predict_raw(raw) - codes) ** 2) / (codes.var(axis=0).mean() or 1))
        cost = Message(
            "simplified_codes",
            "Simplified: the codes differ from the full model's by {percent}% of their standard deviation.",
            percent=round(100 * moved, 1),
        )
        return replace(full, model=simple, cost=(cost,))


def _stem(name: str) -> str:
    return names.words(name).rstrip("0123456789 ")


def _errors_by_split(run: Run) -> dict[Split, list[float]]:
    """The number of rows, and the mean squared errors of the network, of PCA and of the mean."""
    compression = Compression.of(run)
    return {
        split: [len(rows), *(compression.error(method, rows) for method in ("network", "pca", "mean"))]
        for split in (Split.TRAINING, Split.VALIDATION, Split.TEST)
        if len(rows := run.rows(split))
    }
