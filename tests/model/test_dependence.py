"""Related rows are found by measuring, on simulated tables whose truth is known; and unrelated ones are left alone."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.stats import rankdata

from benchmarks.honesty import development
from benchmarks.honesty.layouts import walks
from benchmarks.honesty.trial import trial
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.model.problem import build_problem
from bpdesk.model.validation.dependence.near_copies import components
from bpdesk.model.validation.dependence.probe import ranked
from bpdesk.model.validation.folds import make_partitions
from bpdesk.project.samples import open_sample


@pytest.fixture
def problem_of(make_table):
    def build(x, y, groups=(), labels=(), settings=None, **columns):
        table = make_table(**columns, **{f"x{index}": values for index, values in enumerate(x.T)}, y=y)
        roles = Roles(dict.fromkeys(table.names, "input")).assign("target", "y").assign("group", *groups)
        return build_problem(table, roles.assign("label", *labels), Settings().changed(**settings or {}))

    return build


def grid(*levels):
    return np.indices(levels).reshape(len(levels), -1).T.astype(float)


def parts_any(partition, groups):
    return any(set(groups[fold.held]) & set(groups[fold.training]) for fold in partition.folds)


@pytest.mark.parametrize(
    "family",
    [
        development.drifting_sensors,
        development.near_copies,
        development.specimens_within_batches,
        development.unnamed_batches,
        development.factorial_in_standard_order,
        development.sorted_by_the_target,
    ],
)
def test_a_signal_is_claimed_where_there_is_one_and_the_stated_error_holds(family):
    none, clear = ([trial(family, signal, draw, "quick") for draw in range(3)] for signal in (False, True))
    # Three draws can only show a method that has broken down. `python -m benchmarks honesty` has the rates.
    assert sum(each.claimed for each in none) <= 1 and all(each.claimed for each in clear)
    assert 0.67 < np.median([each.stated / each.true for each in (*none, *clear)]) < 1.5
    assert 0.82 < np.mean([each.covered for each in (*none, *clear)]) < 0.97


def test_ranks_and_components_agree_with_scipy():
    random = np.random.default_rng(0)
    values = random.integers(0, 9, (50, 3)).astype(float)
    assert np.array_equal(ranked(values), rankdata(values, axis=0))
    first, second = random.integers(0, 300, (2, 220))
    theirs = connected_components(coo_array((np.ones(220), (first, second)), (300, 300)), directed=False)[1]
    assert np.array_equal(components(300, first, second), theirs)


@pytest.mark.parametrize("clock", ["none", "shuffled years", "shuffled seconds", "newest first"])
def test_drifting_rows_are_predicted_from_earlier_ones_beyond_a_gap(problem_of, clock):
    random = np.random.default_rng(0)
    series = walks(random, 200, 4)
    times = {"none": np.arange(200), "newest first": np.arange(200)[::-1]}.get(clock, random.permutation(200))
    columns = {"none": {}, "shuffled seconds": {"t": 10.0 * times}}.get(clock, {"year": 1800.0 + times})
    (partition,) = make_partitions(problem_of(series[times, :3], series[times, 3], **columns))
    assert all(times[fold.training].max() + 1 < times[fold.held].min() for fold in partition.trial_folds)


@pytest.mark.parametrize(
    "design",
    [
        lambda random: np.linspace(0, 20, 100)[:, None],
        lambda random: np.column_stack([np.linspace(3, 9, 60), 10 / np.linspace(3, 9, 60)]),
        lambda random: grid(10, 10),
        lambda random: grid(4, 4, 4) + random.normal(0, 0.03, (64, 3)),
        lambda random: grid(5, 20) + random.normal(0, 0.05, (100, 2)),
        lambda random: np.array([[age, dose] for age in (1, 3, 7, 14, 28, 56, 90, 180, 365) for dose in range(5)]),
    ],
    ids=["sweep", "sweep and reciprocal", "grid", "measured factorial", "measured sweeps", "uneven levels"],
)
def test_a_design_in_its_planned_order_has_no_related_rows(problem_of, design):
    random = np.random.default_rng(0)
    x = design(random).astype(float)
    dependence = problem_of(x, np.sin(x[:, 0]) * (1 + x[:, -1]) + random.normal(0, 0.05, len(x))).dependence
    assert dependence.sequence is None and dependence.groups.count == len(x)


def test_a_date_alone_does_not_make_rows_related(problem_of):
    x, y = np.random.default_rng(0).normal(size=(2, 80))
    assert problem_of(x[:, None], x + y, labels=["year"], year=1900.0 + np.arange(80)).dependence.sequence is None


@pytest.mark.parametrize("biased", [True, False])
def test_a_label_is_a_group_only_if_its_rows_err_alike(problem_of, biased):
    random = np.random.default_rng(0)
    oven = random.integers(25, size=200)
    x = random.normal(size=(200, 3))
    y = x[:, 0] + biased * random.normal(size=25)[oven] + random.normal(0, 0.5, 200)
    cautious, *familiar = make_partitions(problem_of(x, y, labels=["oven"], oven=oven))
    assert (parts_any(cautious, oven), len(familiar)) == (not biased, biased)


@pytest.mark.parametrize("numbered_afresh", [True, False])
def test_the_coarsest_of_nested_groups_stays_together(problem_of, numbered_afresh):
    random = np.random.default_rng(0)
    batch, specimen = np.arange(180) // 6, np.arange(180) // 2
    y = random.normal(size=30)[batch] + random.normal(0, 0.3, 180)
    columns = {"batch": batch, "specimen": specimen % 3 if numbered_afresh else specimen}
    problem = problem_of(random.normal(size=(180, 2)), y, groups=list(columns), **columns)
    assert not parts_any(make_partitions(problem)[0], batch)


def test_mixes_are_found_though_several_inputs_follow_the_condition(problem_of):
    random = np.random.default_rng(0)
    mix, age = np.arange(160) // 4, np.tile([3.0, 7, 28, 90], 40)
    parts = random.normal(size=(40, 5))[mix]
    x = np.column_stack([parts, age, np.log(age), parts[:, 0] * age])
    assert not parts_any(make_partitions(problem_of(x, parts[:, 0] + np.log(age)))[0], mix)


@pytest.mark.parametrize("scatter", [1.0, 0.0])
def test_curves_on_a_full_grid_stay_whole_if_each_specimen_has_its_own_level(problem_of, scatter):
    random = np.random.default_rng(0)
    x, coupon = grid(4, 4, 12), np.arange(192) // 12
    y = 0.1 * x[:, 2] + 0.3 * x[:, 0] + scatter * random.normal(size=16)[coupon] + random.normal(0, 0.2, 192)
    assert parts_any(make_partitions(problem_of(x, y))[0], coupon) == (not scatter)


def test_a_small_design_is_held_out_run_by_run_but_keeps_its_centre(problem_of):
    edges = [point for point in grid(3, 3, 3) - 1 if np.count_nonzero(point) == 2]
    x = np.vstack([edges, np.zeros((5, 3))])
    (partition,) = make_partitions(problem_of(x, np.random.default_rng(0).normal(size=17)))
    assert [fold.held.tolist() for fold in partition.folds] == [[row] for row in range(12)]


def test_near_copies_are_found_in_a_table_too_large_for_brute_force(problem_of):
    random = np.random.default_rng(0)
    case = random.permutation(np.arange(6000) // 3)
    x = random.normal(size=(2000, 5))[case] + random.normal(0, 0.01, (6000, 5))
    assert not parts_any(make_partitions(problem_of(x, random.normal(size=2000)[case]))[0], case)


def test_a_panel_is_tested_on_later_rows_of_other_stations(problem_of):
    random = np.random.default_rng(0)
    series = walks(random, 60, 40).reshape(600, 4)
    station, year = np.arange(600) % 10, 1950.0 + np.arange(600) // 10
    problem = problem_of(series[:, :3], series[:, 3], ["station"], ["year"], station=station, year=year)
    cautious, familiar = make_partitions(problem)
    assert not parts_any(cautious, station) and parts_any(familiar, station)
    assert all(year[fold.training].max() < year[fold.held].min() for fold in (*cautious.folds, *familiar.folds))


def test_a_manual_split_keeps_related_rows_on_one_side(problem_of):
    random = np.random.default_rng(0)
    case = random.permutation(np.arange(200) // 4)
    x = random.normal(size=(50, 4))[case] + random.normal(0, 0.02, (200, 4))
    split = problem_of(x, random.normal(size=50)[case], settings={"algorithm": "lm"}).split
    assert len(set(split)) == 3 and all(len(set(split[case == each])) == 1 for each in range(50))
    series = walks(random, 300, 4)
    drifting = problem_of(series[:, :3], series[:, 3], settings={"algorithm": "lm"})
    training, validation, test = (drifting.rows(part) for part in (Split.TRAINING, Split.VALIDATION, Split.TEST))
    assert training.max() + 1 < validation.min() and validation.max() + 1 < test.min()
    assert {"time_split", "split_gap"} <= {note.code for note in drifting.notes}
    at_random = problem_of(series[:, :3], series[:, 3], settings={"algorithm": "lm", "split": "random"})
    assert at_random.rows(Split.TEST).min() < 100


@pytest.mark.parametrize("classes", ["abc", "bac", "bca"])
def test_a_table_listed_class_by_class_is_no_record_in_time_whatever_the_classes_are_called(problem_of, classes):
    iris = open_sample("iris").table
    x = np.column_stack([column.values for column in iris.columns[:4]])
    problem = problem_of(x, [name for name in classes for _ in range(50)], settings={"task": "classification"})
    assert problem.dependence.sequence is None


@pytest.mark.parametrize("name", ["B{0}_seg{1}.csv", "B{0}-{2}", "B{0}"])
@pytest.mark.parametrize("own_level", [2, 0])
def test_a_specimen_is_found_in_file_names_or_on_its_first_row(problem_of, name, own_level):
    random = np.random.default_rng(0)
    specimen, segment = np.divmod(np.arange(150), 10)
    x = random.normal(size=(150, 3))
    y = x[:, 0] + own_level * random.normal(size=15)[specimen] + random.normal(0, 0.3, 150)
    cells = [name.format(b, s, "abcdefghij"[s]) for b, s in zip(specimen, segment, strict=True)]
    cells = np.where((segment > 0) & (name == "B{0}"), "", cells).tolist()
    groups = problem_of(x, y, labels=["file"], file=cells).dependence.groups
    assert groups.count == (15 if own_level else 150)


def test_a_case_that_several_papers_quote_is_never_on_both_sides(problem_of):
    random = np.random.default_rng(0)
    case, paper = np.concatenate([random.choice(44, 12, replace=False) for _ in range(12)]), np.arange(144) // 12
    x, y = random.normal(size=(44, 4))[case], random.normal(size=44)[case]
    problem = problem_of(x, y, groups=["paper"], paper=paper)
    cautious = make_partitions(problem)[0]
    assert not parts_any(cautious, case) and not parts_any(cautious, paper)
    assert set(case[cautious.held]) == set(case)
    split = problem_of(x, y, groups=["paper"], paper=paper, settings={"algorithm": "lm"}).split
    for units in (case, paper):
        assert (split == Split.TEST).any() and not set(units[split == Split.TEST]) & set(units[split == Split.TRAINING])


@pytest.mark.parametrize("spelling", ["%d-%b", "D%j"])
def test_a_log_sorted_by_its_result_is_put_back_in_order_by_its_texts(problem_of, spelling):
    random = np.random.default_rng(0)
    x, y = (
        random.normal(size=(120, 3)).cumsum(axis=0),
        np.repeat(random.normal(size=15), 8) + random.normal(0, 0.1, 120),
    )
    days = [day.strftime(spelling) for day in (np.datetime64("2025-01-01") + np.arange(120)).tolist()]
    order = np.argsort(y)
    sequence = problem_of(x[order], y[order], labels=["day"], day=[days[at] for at in order]).dependence.sequence
    assert sequence.times.levels == tuple(days)


@pytest.mark.parametrize("drift", [0, 1])
def test_a_table_listed_by_additive_is_a_record_in_time_only_if_it_drifts_within_them(problem_of, drift):
    random = np.random.default_rng(0)
    kind = np.repeat(np.arange(3), 40)
    dose = np.array([3, 0.3, 9])[kind] * random.uniform(1, 1.5, 120)
    x = np.column_stack([dose, random.normal(size=120) * 0.2 + drift * random.normal(size=120).cumsum()])
    y = np.log(dose) + random.normal(0, 0.1, 120) + drift * random.normal(size=120).cumsum()
    sequence = problem_of(x, y, additive=np.array(["PAC", "CMC", "starch"])[kind].tolist()).dependence.sequence
    assert bool(sequence) == bool(drift)


def test_two_shares_of_a_blend_make_no_groups_where_a_share_of_0_is_left_empty(problem_of):
    random = np.random.default_rng(0)
    share, others = random.choice([50.0, 60, 70, 80, 90, 100], 60), random.uniform(0, 1, (60, 2)).round(1)
    x = np.column_stack([share, np.where(share < 100, 100 - share, np.nan), others])
    problem = problem_of(x, share + 3 * others.sum(axis=1) + random.normal(0, 0.5, 60))
    assert parts_any(make_partitions(problem)[0], share)
