from dataclasses import replace

import numpy as np
import pytest

from bpdesk.analysis.constraints import Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.plans.factors import Factor
from bpdesk.analysis.plans.plan import make_plan
from bpdesk.analysis.recipes.experiments import next_experiments
from bpdesk.core.errors import BpdeskError
from bpdesk.data import edits
from bpdesk.data.checks.giveaways import giveaways
from bpdesk.data.proposals import propose_roles
from bpdesk.data.table import Column, Table
from bpdesk.data.writing import write_table
from bpdesk.model.monitoring.drift import check_new_rows
from bpdesk.project.campaign import planned_project, review_rounds, run_log, run_sheet
from bpdesk.project.experiments import is_doubtful, read_results, with_results
from bpdesk.project.file import load_project, save_project
from bpdesk.project.project import Project
from bpdesk.project.starting import with_table

FACTORS = "a=0:10", "b=1,2,7", "厂家=甲,乙"


def truth(table):
    return 10 + 3 * table["a"].values + table["b"].values


def filled(sheet, values=None, name="y"):
    return sheet.with_column(Column(name, "number", np.array(truth(sheet) if values is None else values, float)))


def without(sheet, *names):
    return Table(tuple(column for column in sheet.columns if column.name not in names))


@pytest.fixture
def planned():
    return planned_project(make_plan(list(map(Factor.parse, FACTORS)), [Goal("y", "maximize"), "z"], runs=12))


@pytest.fixture
def proposed(train):
    """A plan with its results, a model, and a proposed round of five."""
    project = planned_project(make_plan(list(map(Factor.parse, FACTORS)), [Goal("y", "maximize")], runs=20))
    sheet = run_sheet(project)
    project = with_results(project, filled(sheet, truth(sheet) + np.random.default_rng(0).normal(0, 0.3, 20)))[0]
    project = project.with_run(train(project.table, roles=project.roles, hidden=(), split="random"))
    return replace(project, experiments=next_experiments(AnalysisContext(project.run), project.constraints, 5))


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@pytest.mark.parametrize("dropped", [(), ("Run no.",), ("a", "b", "厂家", "z")])
def test_a_sheet_comes_back_however_it_was_sorted_cut_or_saved(planned, tmp_path, suffix, dropped):
    sheet = without(filled(run_sheet(planned)), *dropped).take(np.argsort(-truth(planned.table)))
    write_table(Table(sheet.columns[::-1]), path := tmp_path / f"runs{suffix}")
    project = with_results(planned, read_results(planned, path))[0]
    assert project.table.names == planned.table.names and project.table.rows == 12
    assert project.table["y"].values == pytest.approx(truth(planned.table))
    with pytest.raises(BpdeskError, match="already"):
        with_results(project, read_results(project, path))


def test_a_chinese_spreadsheets_csv_with_a_title_comes_back(planned, tmp_path):
    table = planned.table
    lines = [
        f"{row + 1};{table['a'].values[row]:.2f};{table['b'].text(row)};{table['厂家'].text(row)};{row},5;"
        for row in range(12)
    ]
    text = "\r\n".join(["第一批试验;;;;;", "试验号;a;b;厂家;y;z", *lines[::-1]]).replace(".", ",")
    (path := tmp_path / "runs.csv").write_bytes(text.encode("gbk"))
    assert with_results(planned, read_results(planned, path))[0].table["y"].values.tolist() == list(np.arange(12) + 0.5)


def test_results_come_in_parts_are_corrected_and_follow_what_was_really_set(planned):
    sheet = run_sheet(planned)
    project = with_results(planned, filled(sheet).take(np.arange(5)))[0]
    project = with_results(project, filled(sheet, np.arange(12), "z"))[0]
    assert (project.table.rows, project.table["y"].missing, project.table["z"].missing) == (12, 7, 0)
    weighed = sheet["a"].values + 0.3 * (np.arange(12) == 8)
    project, note = with_results(
        project, filled(filled(sheet, weighed, "a"), np.where(np.arange(12) == 2, 99, truth(sheet)))
    )
    assert project.table["a"].values.tolist() == weighed.tolist() and project.table["y"].values[2] == 99
    assert "replaced in run 3" in str(note) and run_log(project)["run"].values.tolist() == list(range(1, 13))


def test_another_plans_sheet_replaces_nothing(planned):
    project = with_results(planned, filled(run_sheet(planned)))[0]
    other = run_sheet(planned_project(make_plan(list(map(Factor.parse, FACTORS)), ["y"], runs=5, seed=3)))
    joined = with_results(project, filled(other, np.arange(5)))[0].table
    assert joined.rows == 17 and joined["y"].values[:12].tolist() == project.table["y"].values.tolist()


def test_a_round_keeps_its_predictions_through_parts_training_edits_and_saving(proposed, train, tmp_path):
    sheet, promised = run_sheet(proposed), proposed.experiments["y_predicted"].values
    assert sheet["Run no."].values.tolist() == [21, 22, 23, 24, 25] and set(sheet["b"].values) <= {1, 2, 7}
    short = filled(sheet, promised - 5)
    project = with_results(proposed, short.take(np.array([3, 1])))[0]
    project = project.with_run(train(project.table, roles=project.roles, hidden=()))
    assert run_sheet(project)["Run no."].values.tolist() == [21, 23, 25]
    project = with_results(project, short)[0]
    assert project.experiments is None and project.table.names == ("a", "b", "厂家", "y")
    project = with_table(project, *edits.without_rows(project.table, project.roles, np.array([0, 5])))
    project = with_table(project, *edits.renamed(project.table, project.roles, "y", "yield"))
    project = replace(
        project, table=project.table.with_column(edits.with_texts(project.table["a"], np.array([20]), ["3.33"]))
    )
    save_project(project, tmp_path / "a.bpdesk")
    log = run_log(project := load_project(tmp_path / "a.bpdesk"))
    assert log["round"].values.tolist() == [0] * 18 + [1] * 5
    assert log["yield_predicted"].values[18:] == pytest.approx(promised)
    assert log["yield"].values[18:] == pytest.approx(promised - 5)
    review = review_rounds(project)
    [(sentence, as_promised)] = review.latest
    assert "all 5 results were below their predictions, by 5 " in str(sentence) and not as_promised
    assert "Train on the new results" in str(review.outlook)


def test_a_round_that_went_as_promised_raises_no_alarm(proposed, train):
    promised = proposed.experiments["y_predicted"].values
    project = with_results(proposed, filled(run_sheet(proposed), promised + np.array([1, -1, 1, -1, 1]) / 100))[0]
    review = review_rounds(project.with_run(train(project.table, roles=project.roles, hidden=())))
    y, progression = project.table["y"].values, review.progression
    assert review.latest[0][1] and progression.values[progression.best].tolist() == [y[:20].max(), y.max()]
    assert "probably not worthwhile" in str(review.outlook)


@pytest.mark.parametrize(("shift", "status"), [(0.02, "too_few_rows"), (5, "drifted")])
def test_a_round_and_the_check_of_its_rows_agree(proposed, shift, status):
    sheet = filled(run_sheet(proposed), proposed.experiments["y_predicted"].values - shift * np.linspace(0.8, 1.2, 5))
    rows = Table(tuple(sheet[name] for name in proposed.table.names))
    assert check_new_rows(proposed.run, rows, proposed.predict(rows)).status == status
    [(sentence, as_promised)] = review_rounds(with_results(proposed, sheet)[0]).latest
    assert "all 5 results were below" in str(sentence) and as_promised == (status != "drifted")


def test_the_best_run_goes_by_its_number_on_the_sheet(proposed):
    project = with_results(proposed, filled(run_sheet(proposed), [0, 0, 99, 0, 0]))[0]
    project = with_table(project, *edits.without_rows(project.table, project.roles, np.array([0, 5])))
    assert "in run 23, from round 1" in str(review_rounds(project).progression.describe())


def test_a_sheet_has_predictions_of_a_readable_length(proposed):
    sheet = run_sheet(proposed)
    assert sheet["y_predicted"].values == pytest.approx(proposed.predict(sheet)["y_predicted"], rel=1e-4)
    assert max(len(repr(value)) for name in ("y_low", "y_predicted") for value in sheet[name].values.tolist()) <= 7


def test_planned_factors_give_nothing_away_but_a_later_column_may(planned, tmp_path):
    project = with_results(planned, filled(run_sheet(planned)))[0]
    save_project(with_table(project, *edits.renamed(project.table, project.roles, "a", "A")), tmp_path / "a.bpdesk")
    project = load_project(tmp_path / "a.bpdesk")
    assert not giveaways(project.table, project.roles)
    assert giveaways(project.table, replace(project.roles, planned=()))
    table = project.table.with_column(Column("load", "number", 2 * project.table["y"].values))
    [found] = giveaways(table, project.roles.assign("input", "load"))
    assert found.columns == ("load",)


def test_runs_that_nobody_proposed_get_the_prediction_of_the_model_before_them(proposed, make_table):
    own = make_table(a=[1.23, 4.56], b=[2, 7], 厂家=["甲", "乙"], y=[1, 2])
    log = run_log(with_results(replace(proposed, experiments=None), own)[0])
    assert log["y_predicted"].values[20:] == pytest.approx(proposed.predict(own)["y_predicted"])


def test_a_sheet_or_a_log_that_is_opened_as_data_does_not_learn_from_its_bookkeeping(proposed, tmp_path):
    project = with_results(proposed, filled(run_sheet(proposed)))[0]
    for table in (run_sheet(project), run_log(project), run_log(project, in_words=True), filled(run_sheet(proposed))):
        assert propose_roles(table, ["y"]).inputs == ("a", "b", "厂家")


@pytest.mark.parametrize(("drifts", "split"), [(False, "random"), (True, "auto")])
def test_rounds_make_no_record_in_time_and_hide_none(make_table, train, drifts, split):
    values = np.random.default_rng(0).normal(size=(3, 120))
    a, b, y = values.cumsum(axis=1) if drifts else values
    run = train(make_table(a=a, b=b, y=y + a), "y", hidden=())
    project = Project("own data", run.table, run.roles, run.settings).with_run(run)
    project = replace(project, experiments=next_experiments(AnalysisContext(run), project.constraints, 2))
    assert with_results(project, filled(run_sheet(project), [1, 2]))[0].settings.split == split


@pytest.mark.parametrize("dropped", [(), ("a", "b", "厂家")])
def test_further_specimens_need_only_their_runs_number(planned, dropped):
    sheet = filled(run_sheet(planned).take(np.array([4, 4, 4, 7, 7])), [1, 2, 3, 4, 5])
    for name in ("a", "b", "厂家"):
        sheet = sheet.with_column(edits.with_texts(sheet[name], np.array([1, 2, 4]), [""] * 3))
    project = with_results(planned, without(sheet, *dropped))[0]
    for name in ("a", "b", "厂家"):
        assert list(map(project.table[name].text, (12, 13, 14))) == list(map(planned.table[name].text, (4, 4, 7)))
    assert project.table["y"].values[[4, 12, 13, 7, 14]].tolist() == [1, 2, 3, 4, 5]
    with pytest.raises(BpdeskError, match="already"):
        with_results(project, without(sheet, *dropped))


def test_a_result_that_belongs_to_no_run_is_refused(planned, tmp_path):
    (path := tmp_path / "runs.csv").write_text("Run no.,a,b,厂家,y\n1,,,,20\n,,,,21.5\n2,,,,22\n", "utf-8")
    with pytest.raises(BpdeskError, match=r"“21\.5” at E3"):
        with_results(planned, read_results(planned, path))


def test_a_slipped_decimal_point_is_named_on_the_sheet_and_beside_the_best_run(proposed):
    sheet = run_sheet(proposed)
    project, note = with_results(proposed, filled(sheet))
    assert not is_doubtful(note) and not review_rounds(project).doubts
    project, note = with_results(proposed, filled(sheet, np.where(np.arange(5) == 2, 465, truth(sheet))))
    assert is_doubtful(note) and "465 in run 23" in str(note) and "run 22" not in str(note)
    first, kept = review_rounds(project).latest[0]
    assert "465 in run 23" in str(first) and not kept


@pytest.mark.parametrize(
    ("name", "text", "said"), [("厂家", "甲厂", "New in “厂家”: 甲厂."), ("a", "55", "settings of run 4 are far")]
)
def test_a_slip_in_the_settings_is_named(planned, name, text, said):
    sheet = filled(run_sheet(planned))
    assert not is_doubtful(with_results(planned, filled(sheet, sheet["a"].values + 0.2, "a"))[1])
    note = with_results(planned, sheet.with_column(edits.with_texts(sheet[name], np.array([3]), [text])))[1]
    assert is_doubtful(note) and said in str(note)


@pytest.mark.parametrize("shift", [0, 8])
def test_a_repeat_of_an_early_run_tells_a_gain_from_a_new_lot(proposed, shift):
    best = int(proposed.table["y"].values.argmax())
    start = proposed.table["y"].values[best]
    assert review_rounds(proposed).control is None
    project = with_results(proposed, filled(run_sheet(proposed), start + 8 + np.arange(5) / 10))[0]
    advice, is_sound = review_rounds(project).control
    assert f"repeat run {best + 1}," in str(advice) and is_sound and advice in review_rounds(project).lines()
    project = with_results(project, filled(proposed.table.take(np.array([best])), [start + shift + 0.1]))[0]
    finding, is_sound = review_rounds(project).control
    assert project.table.rows == 26 and "a repeat of run" in str(finding) and is_sound == (not shift)


@pytest.mark.parametrize(("effect", "grade"), [(0, "unusable"), (1, "good")])
def test_a_new_lot_that_shifts_the_later_rounds_is_not_taken_for_an_effect(train, tmp_path, effect, grade):
    random = np.random.default_rng(0)
    project = planned_project(make_plan(list(map(Factor.parse, FACTORS)), [Goal("y", "maximize")], runs=14))
    sheet = run_sheet(project)
    project = with_results(project, filled(sheet, effect * truth(sheet) + random.normal(size=14)))[0]
    for _ in range(2):
        crowded = sheet.take(np.full(10, truth(sheet).argmax()))
        crowded = without(filled(crowded, random.uniform(9, 10, 10), "a"), "Run no.")
        shifted = effect * truth(crowded) + 8 + random.normal(size=10)
        project = with_results(project, filled(crowded, shifted))[0]
    save_project(project, tmp_path / "lots.bpdesk")
    project = load_project(tmp_path / "lots.bpdesk")
    table, roles = edits.without_rows(project.table, project.roles, np.array([0]))
    assert roles.rounds == {13 + run: 1 + run // 10 for run in range(20)}
    settings = {"algorithm": "auto", "effort": "quick", "split": "random"}
    assert train(table, roles=replace(roles, rounds={}), **settings).verdict.targets[0].grade != "unusable"
    verdict = train(table, roles=roles, **settings).verdict.targets[0]
    assert verdict.grade == grade and ("only tells the rounds apart" in str(verdict.sentence)) == (not effect)
