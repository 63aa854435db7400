from dataclasses import replace

import numpy as np
import pytest

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.importance import importance
from bpdesk.analysis.profiles import profile
from bpdesk.analysis.recipes.design import best_levels, describe_design
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.analysis.recipes.optimize import find_recipes
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.ranges import snapped
from bpdesk.analysis.relations import inseparable
from bpdesk.analysis.typical import typical_case
from bpdesk.core.messages import Message
from bpdesk.data.classes import sought_class
from bpdesk.model.run import FoldModel
from bpdesk.model.validation.verdict import TargetVerdict, Verdict, grade_of
from bpdesk.results.verdict import verdict_summary

MOST = Constraints((Goal("y", "maximize"),))


def judged(**codes):
    targets = tuple(
        TargetVerdict(name, code, Message(code, "About {name}.", name=name), (), grade_of(code, 0.9))
        for name, code in codes.items()
    )
    return Verdict(targets[0].sentence, targets)


@pytest.fixture
def l9(exact):
    """The L9 array. The best levels, (0.3, 0.1, 0.2, 0.3), are not among its runs; its seventh run is the best."""
    first, second = np.divmod(np.arange(9), 3)
    levels = (np.array([first, second, (first + second) % 3, (first + 2 * second) % 3]) + 1) / 10
    context = exact(
        lambda x: 8 * x[:, 0] - 4 * x[:, 1] - abs(x[:, 2] - 0.2) + x[:, 3], **dict(zip("abcd", levels, strict=True))
    )
    return AnalysisContext(replace(context.run, verdict=judged(y="no_signal")))


def test_a_design_without_signal_is_confirmed_and_its_best_run_repeated(l9):
    runs = next_experiments(l9, MOST, 4)
    raw = np.column_stack([runs[name].values for name in "abcd"])
    assert raw[:2].tolist() == [[0.3, 0.1, 0.2, 0.3], l9.sample[6].tolist()]
    assert len(np.unique(raw, axis=0)) == 4 and raw == pytest.approx(raw.round(2))
    assert [said.code for said in describe_design(OptimizationProblem(l9, MOST))] == ["best_levels", "saturated_design"]


def test_the_best_levels_keep_ranges_rules_and_steps(l9, exact, uniform):
    assert best_levels(OptimizationProblem(l9, MOST.with_input_range("a", high=0.25))).tolist() == [0.2, 0.1, 0.2, 0.3]
    assert best_levels(OptimizationProblem(l9, replace(MOST, rules=("a + d <= 0.5",)))) is None
    assert best_levels(OptimizationProblem(l9, MOST.with_input_range("a", step=0.2))) is None
    assert best_levels(OptimizationProblem(exact(lambda x: x[:, 0], **uniform("ab", 20)), MOST)) is None


def test_a_wild_value_does_not_flatten_the_profiler(exact):
    context = exact(lambda x: np.tanh(x[:, 0]), a=[*np.linspace(-0.1, 0.1, 99), 1000])
    assert np.abs(profile(context, typical_case(context), [0]).traces[0].values).max() < 0.3
    assert snapped(context, 0, 0.0512) == 0.051


@pytest.mark.parametrize("size", [1e20, 1e-30])
def test_recipes_at_any_magnitude(exact, uniform, size):
    context = exact(lambda x: -((x[:, 0] / size - 0.6) ** 2), a=(uniform("a", 40)["a"] + 0.1) * size)
    assert find_recipes(context, replace(MOST, count=1)).prediction.raw[0, 0] / size == pytest.approx(0.6, abs=0.01)
    assert inseparable(context.sample / size * (1e200, 1e-200), context.inputs * 2) == [[0, 1]]


def test_the_verdict_summary_names_every_target():
    assert verdict_summary(judged(y="better")) == "About y."
    assert verdict_summary(judged(y="no_signal", z="better", w="no_signal", v="better")) == (
        "About y.\nUnusable: w. Good: z, v."
    )


@pytest.mark.parametrize(
    ("levels", "sought"), [(("FALSE", "TRUE"), 1), (("0", "1"), 1), (("2", "1"), 0), (("Failure", "Stable"), 0)]
)
def test_the_class_sought_says_yes_or_is_the_rarer(levels, sought):
    assert sought_class(levels, np.array([0.3, 0.7])) == sought


def test_remarks_name_a_better_measurement_and_never_ask_for_less_than_none(make_table, train):
    a = np.linspace(0, 1, 40)
    for lucky, codes in ((0, []), (0.35, ["measured_better"])):
        table = make_table(a=a, y=1 - a + lucky * (np.arange(40) == 9))
        recipes = find_recipes(
            AnalysisContext(train(table, "y", hidden=(), validation=0, test=0)), replace(MOST, count=1)
        )
        assert recipes.prediction.raw[0, 0] == 0 and [note.code for note in recipes.notes] == codes


def test_a_twin_that_only_a_fold_leans_on_is_not_called_important(exact, uniform):
    a, b = uniform("ab", 60).values()
    final, fold = (exact(f, a=a, twin=a, b=b) for f in (lambda x: x[:, 0] + x[:, 2], lambda x: x[:, 1] + x[:, 2]))
    halves = FoldModel(np.arange(30), final.model), FoldModel(np.arange(30, 60), fold.model)
    assert importance(AnalysisContext(replace(final.run, fold_models=halves))).shares[0, 1] == 0


def test_a_verdict_takes_its_tone_from_the_target_in_its_headline():
    good = TargetVerdict("a", "better", Message("new_mix_first", "About a."), (), "good")
    bad = TargetVerdict("b", "no_signal", Message("new_mix_first", "About b."), ())
    verdict = Verdict.of([good, bad], Message("random_folds", "In folds."))
    assert (verdict.code, verdict.tone) == ("no_signal", "danger")
    assert replace(verdict, headline=good.sentence).tone == "good"
