"""What a run exports, in full or simplified, and what its reader must know about it."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from bpdesk.analysis.typical import typical_inputs
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, phrase
from bpdesk.core.rewording import ON_PAPER, reworded
from bpdesk.data.formulas.parser import shown
from bpdesk.data.splits import Split, subsample
from bpdesk.data.table import date_text
from bpdesk.data.variables import Variable
from bpdesk.export.computation import Description
from bpdesk.export.derived import FAULTS
from bpdesk.export.expressions import Step
from bpdesk.export.notation import wrapped
from bpdesk.export.safeguards.checks import Checks
from bpdesk.export.safeguards.gaps import MOST_ROWS, SMALL_LAYERS, USUAL_LAYERS
from bpdesk.export.safeguards.lending import added_errors, with_safeguards
from bpdesk.model.priors import in_force, required_signs
from bpdesk.model.run import Run
from bpdesk.model.single.simplify import MOST_NEURONS, Progress, distil
from bpdesk.model.tasks.base import Exported
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import log_scores, row_sets
from bpdesk.model.validation.verdict import Tone, factor_of

_SECONDS_NOTE = phrase("A date is given as seconds since the start of 1970.")
_FILLING_NOTE = phrase(
    "A missing input, or a text that is not listed, is filled from the training rows. "
    "Outside the ranges given, the outputs may be far off."
)
_INVALID_NOTE = phrase("The class is the one whose output is over 0.5. With none or several, the answer is invalid.")
_INVALID_UNDER_A_RULE = phrase(
    "Unless a decision threshold is reached, the answer is invalid where no output or several are over 0.5."
)
_RANGE_DIGITS = 7


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportContext(Exported):
    """An export with its name, its columns' units and its `verdict`, which starts with the headline.

    `case` is the row of the model's raw matrix that is shown as an example. Without one, the medians are.
    `training` has the raw training rows, which teach the checks and are never written. A simplified model has
    `added_errors`: its RMSE from the full one, on each target's scale. `factors` are the errors of logarithmic targets.
    """

    name: str
    verdict: tuple[Message, ...]
    verdict_code: str
    verdict_tone: Tone = "warning"
    units: dict[str, str] = field(default_factory=dict)
    case: np.ndarray | None = None
    training: np.ndarray | None = None
    added_errors: tuple[float, ...] = ()
    factors: dict[str, float] = field(default_factory=dict)

    @cached_property
    def inputs(self) -> tuple[Variable, ...]:
        """Those that the export takes, each with the example as its typical value. It computes formula columns."""
        variables = self.model.inputs
        case = np.array([variable.typical for variable in variables]) if self.case is None else self.case
        case = self.model.derived.completed(case)
        return tuple(replace(variables[index], typical=float(case[index])) for index in self.model.derived.given)

    @property
    def formula_steps(self) -> tuple[Step, ...]:
        """The first steps, as far as `FAULTS`. None if the model has no derived inputs."""
        names = [step.name for step in self.steps]
        return self.steps[: names.index(FAULTS) + 1] if FAULTS in names else ()

    @cached_property
    def _description(self) -> Description:
        return Description(self.single_step or self.model)

    @property
    def steps(self) -> tuple[Step, ...]:
        """As far as the outputs."""
        return tuple(self._description.steps)

    @cached_property
    def checks(self) -> Checks:
        """The flags and intervals. This takes a second, since it trains a small network."""
        layers = SMALL_LAYERS if self.cost else USUAL_LAYERS
        return Checks(self._description, self.training, layers, self.added_errors)

    @property
    def weight_count(self) -> int:
        return sum(part.stack.weights.size for part in self.model.parts)

    @property
    def networks(self) -> int:
        """How many there are, not counting the linear part in which a forecast carries its last values forward."""
        stacks = [part.stack for part in self.model.parts]
        return sum(s.networks for s in stacks if not self.single_step or len(s.architecture.sizes) > 2) or 1

    @property
    def origin(self) -> Message:
        if self.networks > 1:
            return phrase("An ensemble of {count} models, exported from bpdesk.", count=self.networks)
        sizes = max((part.stack.architecture.sizes for part in self.model.parts), key=len)
        return phrase("A {sizes} neural network, exported from bpdesk.", sizes="-".join(map(str, sizes)))

    @property
    def text_inputs(self) -> list[int]:
        return [index for index, variable in enumerate(self.inputs) if variable.kind == "category"]

    @property
    def number_inputs(self) -> list[int]:
        return [index for index, variable in enumerate(self.inputs) if variable.kind != "category"]

    @property
    def has_dates(self) -> bool:
        return any(variable.kind == "date" for variable in self.inputs)

    def titled(self, variable: Variable) -> str:
        return variable.name + self._unit(variable)

    def _unit(self, variable: Variable) -> str:
        return f" ({unit})" if (unit := self.units.get(variable.name)) else ""

    def places_apart(self, pattern: str) -> list[str]:
        """Where each input goes in a format that takes numbers and texts in two arrays. `pattern` holds two {}."""
        places = {index: pattern.format("numbers", place) for place, index in enumerate(self.number_inputs)}
        places |= {index: pattern.format("texts", place) for place, index in enumerate(self.text_inputs)}
        return [places[index] for index in sorted(places)]

    def cautions(self, dates: Message | None = None) -> list[Message]:
        """What to know before using the model. `dates` says how the format takes a date."""
        notes = [*self.notes, _FILLING_NOTE]
        for variable in self.model.inputs:
            if derivation := variable.derivation:
                facts = {"name": _quoted(variable.name), "formula": shown(derivation.formula)}
                notes.append(
                    phrase(
                        "{name} is computed as {formula}. It may be left missing; another value is flagged.", **facts
                    )
                    if derivation.found
                    else phrase("{name} is computed as {formula}.", **facts)
                )
        if dates and self.has_dates:
            notes.append(dates)
        notes += self.model.decision.describe(self.model.output_names)
        if self.model.coding == "binary":
            notes.append(_INVALID_UNDER_A_RULE if self.model.decision.weighs else _INVALID_NOTE)
        return notes

    def heading(
        self,
        inputs: Sequence[str],
        outputs: Sequence[str],
        usage: Sequence[object],
        dates: Message | None = _SECONDS_NOTE,
    ) -> list[str]:
        """The lines that open a file. `inputs` and `outputs` are what the format calls each."""
        model = self.model
        name = _quoted(model.targets[0].name)
        levels = map(_quoted, model.output_names)
        if model.coding == "softmax":
            meanings = [phrase("the probability that {name} is {level}", name=name, level=level) for level in levels]
        elif model.coding:
            meanings = [phrase("near 1 where {name} is {level}", name=name, level=level) for level in levels]
        else:
            meanings = [self._described(target) for target in model.targets]
        input_rows = _rows(inputs, map(self._described, self.inputs))
        paragraphs: list[Sequence[object]] = [
            [phrase("Model: {name}", name=_quoted(self.name)), self.origin],
            [phrase("Verdict: {verdict}", verdict=self.verdict[0]), *self.cost, *self.verdict[1:]],
            [phrase("Inputs, with the ranges of the training rows:"), *input_rows],
            [phrase("Outputs:"), *_rows(outputs, meanings)],
            self.cautions(dates),
            usage,
        ]
        lines = [line for paragraph in paragraphs if paragraph for text in (*paragraph, "") for line in _lines(text)]
        return lines[:-1]

    def _described(self, variable: Variable) -> Message:
        name = _quoted(variable.name) + self._unit(variable)
        if variable.kind == "category":
            return phrase("{name}: one of {levels}", name=name, levels=", ".join(map(_quoted, variable.levels)))
        low, high = (
            date_text(end) if variable.kind == "date" else format_number(end, _RANGE_DIGITS)
            for end in (variable.low, variable.high)
        )
        if factor := self.factors.get(variable.name):
            facts = {"name": name, "low": low, "high": high, "factor": factor}
            return phrase("{name}: {low} to {high}; on unseen rows typically off by a factor of {factor}", **facts)
        if (error := self.errors.get(variable.name)) is None:
            return phrase("{name}: {low} to {high}", name=name, low=low, high=high)
        return phrase(
            "{name}: {low} to {high}; RMSE on unseen rows {error}", name=name, low=low, high=high, error=error
        )


def _quoted(text: str) -> str:
    return f'"{text}"'


def one_line(text: object) -> str:
    """Text with line breaks and other unseen characters spelled out, so that it cannot leave a comment."""
    return "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in str(text))


def _rows(places: Sequence[str], meanings: Iterable[Message]) -> list[str]:
    width = max(map(len, places))
    return [f"  {place:{width}}  {meaning}" for place, meaning in zip(places, meanings, strict=True)]


def _lines(text: object) -> list[str]:
    line = one_line(text)
    return wrapped(line, " " * 6 if line.startswith(" ") else "").split("\n")


def export_context(run: Run, name: str) -> ExportContext:
    return _context(run, name, task_of(run.settings).export(run), run.verdict.headline, run.verdict.code)


def simplified_context(
    run: Run, name: str, neurons: int | None = None, progress: Progress = lambda _: None
) -> ExportContext:
    if neurons is not None and not 1 <= neurons <= MOST_NEURONS:
        raise BpdeskError("bad_size", "A simplified network has from 1 to {most} hidden neurons.", most=MOST_NEURONS)
    roles, model = run.model_roles, run.model
    signs = required_signs(roles, model.inputs, model.targets) if in_force(run.model_table, roles) else None
    imitate = partial(distil, neurons=neurons, seed=run.settings.seed, progress=progress, signs=signs)
    headline = Message(
        "unchecked.simplified",
        "This is a simplified copy of a model. The verdict on the full model: {verdict}",
        verdict=run.verdict.headline,
    )
    task = task_of(run.settings)
    context = _context(run, name, task.simplify(run, imitate), headline, headline.code)
    errors = added_errors(task.export(run), context, context.training)
    return replace(context, added_errors=errors, factors=_factors(run, errors))


def _context(run: Run, name: str, exported: Exported, headline: Message, code: str) -> ExportContext:
    # The file is made to be passed on, so it does not quote cells of the table. The rule is among the cautions.
    lines = [
        line
        for line in run.verdict.lines()[1:]
        if line.code not in ("suspect_rows", "decimal_slip", "mistyped", "decision")
    ]
    units = {column.name: column.unit for column in run.model_table.columns}
    return ExportContext(
        **vars(replace(exported, model=with_safeguards(exported.model, run))),
        name=name,
        verdict=(headline, *filter(None, (reworded(line, ON_PAPER) for line in lines))),
        verdict_code=code,
        verdict_tone=run.verdict.tone if code == run.verdict.code else "warning",
        units=units,
        case=typical_inputs(run, may_be_a_row=False),
        training=run.raw(subsample(run.rows(Split.TRAINING), MOST_ROWS)),
        factors=_factors(run),
    )


def _factors(run: Run, added: Sequence[float] = ()) -> dict[str, float]:
    """By the verdict, or else by the test rows."""
    factors = {}
    for index, target in enumerate(run.model.targets):
        if target.logarithmic:
            errors = [each.scores[0].error for each in run.verdict.targets if each.name == target.name and each.scores]
            errors = errors or [log_scores(rows, index).rmse for rows in row_sets(run) if rows.key == "test"]
            if errors and math.isfinite(errors[0]):
                factors[target.name] = factor_of(math.hypot(errors[0], added[index] if added else 0))
    return factors
