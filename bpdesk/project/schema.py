"""The schema of the project file: every stored key, with its type. docs/file-format.md explains them.

A task lists the records of its own details. Any change here changes the format, and needs a migration.
"""

from typing import Literal

from numpy import ndarray

from bpdesk.analysis.constraints import Constraints, Goal, InputRange, Tolerance
from bpdesk.analysis.plans.batches import Batch
from bpdesk.analysis.recipes.goal_sets import GoalSet
from bpdesk.analysis.recipes.results import BestRow, Recipes
from bpdesk.core.messages import Message
from bpdesk.core.records import Record
from bpdesk.core.settings import Settings
from bpdesk.data.combining.addition import Addition
from bpdesk.data.decision_rule import DecisionRule
from bpdesk.data.directions import Direction
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.reading import ReadOptions
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Parts, Table
from bpdesk.data.variables import Variable
from bpdesk.engine.history import History
from bpdesk.engine.network import Architecture, Stack
from bpdesk.maps.area import Area
from bpdesk.maps.schema import MAP_RECORDS
from bpdesk.model.predictor.decision import Decision
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform
from bpdesk.model.run import Details, FoldModel, Reading, Run
from bpdesk.model.studies.study import STUDY_RECORDS, MethodStudy
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.uncertainty.extrapolation import TrainingDomain
from bpdesk.model.uncertainty.intervals import Band, Intervals, Mixes
from bpdesk.model.uncertainty.missing_regions import MissingRegion
from bpdesk.model.uncertainty.safeguards import Safeguards
from bpdesk.model.uncertainty.sums import Relation
from bpdesk.model.validation.verdict import HeldClasses, Question, Score, TargetVerdict, Verdict
from bpdesk.project.figure_edits import FIGURE_EDITS, FigureEdits
from bpdesk.project.project import Project, Source
from bpdesk.project.report_options import REPORT_OPTIONS, ReportOptions

_Texts = tuple[str, ...]
_Floats = tuple[float, ...]
_Messages = tuple[Message, ...]
_Variables = tuple[Variable, ...]
_Rows = frozenset[int]
_Limit = float | None
_YesOrNo = Literal["yes", "no"] | None
_KeepOrSkip = Literal["keep", "skip"] | None
_Kind = Literal["number", "category", "date"]

# fmt: off
COLUMN = Record(Column, name=str, kind=_Kind, values=ndarray, levels=_Texts, unread=dict[int, str],
                source_column=int | None, unit=str, formula=str, one_percent=float | None, clock=bool, parts=Parts)
_DATA = (
    Record(Project, name=str, table=Table, roles=Roles, settings=Settings, runs=tuple[Run, ...], current=int | None,
           source=Source | None, about=Message | None, constraints=Constraints, recipes=Recipes | None,
           experiments=Table | None, comparison=MethodStudy | None, area=Area | None, batches=tuple[Batch, ...],
           figures=dict[str, FigureEdits], typed_weights=str, goal_sets=tuple[GoalSet, ...], report=ReportOptions),
    FIGURE_EDITS,
    REPORT_OPTIONS,
    Record(Batch, round=int, settings=Table, rows=ndarray, predicted=Table, low=Table, high=Table),
    Record(Table, columns=tuple[Column, ...], notes=_Messages, source_rows=ndarray | None, marked_targets=_Texts,
           marked_test=_Rows, comments=dict[int, str]),
    Record(Roles, columns=dict[str, Literal["input", "target", "label", "group", "ignored"]], excluded=_Rows,
           pinned_training=_Rows, pinned_test=_Rows, bounds=dict[str, tuple[_Limit, _Limit]],
           directions=tuple[Direction, ...], decisions=dict[str, DecisionRule], planned=tuple[str, ...],
           rounds=dict[int, int]),
    Record(DecisionRule, costs=dict[str, float], event=str | None, catch=float | None, threshold=float | None,
           true_shares=dict[str, float]),
    Record(Direction, input=str, target=str, rising=bool, level=str | None),
    Record(Source, path=str, options=ReadOptions, additions=tuple[Addition, ...], baseline=Table | None),
    Record(Addition, path=str, options=ReadOptions, use=Literal["rows", "test", "columns"],
           matches=tuple[tuple[str, str], ...], key=_Texts, by_position=bool, rows=int, columns=_Texts),
    Record(ReadOptions, sheet=str | None, range=str | None, header=int | None, encoding=str | None,
           separator=str | None, orientation=Literal["rows", "columns"] | None, decimal=Literal[".", ","] | None,
           date_order=Literal["dmy", "mdy", "ymd"] | None, variables=_Texts | None,
           ragged=Literal["fill", "skip"] | None, unfold=_YesOrNo, convert=_YesOrNo, totals=_KeepOrSkip,
           hidden_rows=_KeepOrSkip, hidden_columns=_KeepOrSkip, uncalculated=_KeepOrSkip, struck=_KeepOrSkip),
)
_MODEL = (
    Record(Model, inputs=_Variables, targets=_Variables, parts=tuple[Part, ...],
           coding=Literal["softmax", "binary"] | None, bounds=tuple[tuple[_Limit, _Limit], ...], temperature=float,
           intervals=Intervals | None, domain=TrainingDomain | None, safeguards=Safeguards, decision=Decision),
    Record(Decision, rule=DecisionRule, event=int | None, costs=_Floats, threshold=float | None, odds=_Floats,
           row_weights=_Floats),
    Record(Safeguards, disagreement=_Floats, widens=bool, guessed_bounds=tuple[tuple[_Limit, _Limit], ...],
           advice=_Messages, domains=tuple[TrainingDomain | None, ...], missing=tuple[MissingRegion, ...]),
    Record(MissingRegion, outputs=tuple[int, ...], failed=bool, encoding=Encoding, stack=Stack, floor=float,
           limit=float),
    Record(Variable, name=str, kind=_Kind, low=float, high=float, typical=float, levels=_Texts, unit=str,
           derivation=Derivation | None, indirect=bool, logarithmic=bool, parts=Parts, fill=float | None),
    Record(Derivation, formula=str, tolerance=float, found=bool),
    Record(Part, encoding=Encoding, stack=Stack, transform=TargetTransform, weights=_Floats,
           description=Message | None),
    Record(Encoding, features=tuple[Feature, ...]),
    Record(Feature, source=int, fill=float, offset=float, scale=float, level=int | None, low=_Limit, high=_Limit,
           tail=float),
    Record(Stack, architecture=Architecture, weights=ndarray, steepness=ndarray),
    Record(Architecture, sizes=tuple[int, ...], activations=_Texts),
    Record(TargetTransform, neurons=tuple[OutputScale, ...]),
    Record(OutputScale, output=int, offset=float, scale=float, power=float, low=_Limit, high=_Limit),
    Record(Intervals, bands=tuple[Band, ...], mixes=Mixes | None, new_mix=tuple[Band, ...]),
    Record(Band, levels=ndarray, widths=ndarray, growth=float, reach=float, deviation=float, nearest=float),
    Record(Mixes, columns=tuple[int, ...], known=ndarray),
    Record(TrainingDomain, low=ndarray, high=ndarray, encoding=Encoding, reference=ndarray, limits=_Floats,
           sums=tuple[Relation, ...]),
    Record(Relation, columns=tuple[int, ...], weights=_Floats, low=float, high=float, slack=float),
)
_RUN = (
    Record(Run, name=str, table=Table, roles=Roles, settings=Settings, model=Model, model_table=Table,
           model_roles=Roles, outcome=Outcome, history=History, split=ndarray, predicted=ndarray, notes=_Messages,
           verdict=Verdict, cross_validated=ndarray | None, fold_models=tuple[FoldModel, ...], details=Details | None,
           other_reading=Reading | None, comment=str, member_histories=tuple[History | None, ...]),
    Record(Reading, verdict=Verdict, cross_validated=ndarray | None, intervals=Intervals | None),
    Record(FoldModel, held=ndarray, model=Model),
    Record(Outcome, epochs=int, best_epoch=int, stop_reason=str, sse=float, seconds=float, explanation=Message,
           choices=_Messages),
    Record(History, epochs=ndarray, training=ndarray, validation=ndarray, measure=str, goal=float, best_epoch=int,
           state=dict[str, ndarray], fitness_best=ndarray, fitness_mean=ndarray),
    Record(Verdict, headline=Message, targets=tuple[TargetVerdict, ...], method=Message | None, findings=_Messages,
           suspect_rows=tuple[int, ...], question=Question | None, plain=Verdict | None),
    Record(Question, text=Message, new=Message, known=Message),
    Record(TargetVerdict, name=str, code=str, sentence=Message, scores=tuple[Score, ...], noise_floor=float | None,
           grade=Literal["unusable", "rough", "good"], expected_error=float, logarithmic=bool, shift=float,
           reading=Literal["new", "known"] | None, other=TargetVerdict | None, held=HeldClasses | None),
    Record(HeldClasses, actual=ndarray, folds=ndarray, units=ndarray, outputs=dict[str, ndarray], simple=str,
           count=int, cases=Message, drift=str | None),
    Record(Score, method=str, error=float, spread=float, r2=float, by_fold=_Floats, log_loss=float, auc=float,
           auc_low=float, auc_high=float, cost=float, caught=float, false_alarms=float),
)
_RECIPES = (
    Record(Constraints, goals=tuple[Goal, ...], input_ranges=tuple[InputRange, ...], rules=_Texts,
           mixtures=tuple[_Texts, ...] | None, chance=float, within_data=bool, count=int,
           renames=tuple[tuple[str, str], ...], tolerances=tuple[Tolerance, ...], name=str),
    Record(Tolerance, name=str, amount=float, percent=bool),
    Record(GoalSet, constraints=Constraints, recipes=Recipes | None),
    Record(Goal, name=str, aim=Literal["none", "maximize", "minimize", "match"], value=float | None, low=_Limit,
           high=_Limit, weight=float),
    Record(InputRange, name=str, low=_Limit, high=_Limit, step=float | None, levels=_Texts | None),
    Record(Recipes, constraints=Constraints, prediction=Prediction, chance=ndarray, qualifies=ndarray, edges=ndarray,
           nearest=ndarray, sums=tuple[Column, ...], best_row=BestRow | None, notes=_Messages, verdict=Message,
           weak_targets=_Texts),
    Record(BestRow, row=int, qualifies=bool),
    Record(Prediction, inputs=_Variables, targets=_Variables, raw=ndarray, outputs=ndarray, low=ndarray, high=ndarray,
           classes=ndarray | None, extrapolation=ndarray, notes=_Messages),
)
# fmt: on
RECORDS = (*_DATA, *_MODEL, *_RUN, *_RECIPES, *STUDY_RECORDS, *MAP_RECORDS)
