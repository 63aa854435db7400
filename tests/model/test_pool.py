from concurrent.futures import Future
from dataclasses import dataclass

import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.problem import build_problem
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.training.pool import WorkerPool


@dataclass
class Square:
    number: int
    cost: float = 1.0
    progress: float = 0.0

    def perform(self):
        yield
        return self.number**2


@pytest.fixture
def pool_problem(make_table):
    return build_problem(make_table(x=[1, 2], y=[1, 2]), Roles({"x": "input", "y": "target"}), Settings())


@pytest.fixture
def pool(pool_problem, monkeypatch):
    monkeypatch.setattr(WorkerPool, "_spare_cores", lambda self: 1)
    return WorkerPool(pool_problem)


def test_the_item_of_a_lost_worker_is_done_here(pool, monkeypatch):
    lost = Future()
    lost.set_exception(MemoryError())
    monkeypatch.setattr(pool, "_submit", lambda item: lost)
    list(pool.perform({number: Square(number) for number in range(4)}))
    assert pool.results == {0: 0, 1: 1, 2: 4, 3: 9}
    assert pool.progress == 1


def test_the_work_ends_in_the_step_that_brings_its_last_result(pool, monkeypatch):
    slow = Future()
    monkeypatch.setattr(pool, "_submit", lambda item: slow)
    for step, _ in enumerate(pool.perform({number: Square(number) for number in range(2)})):
        assert len(pool.results) < 2, "a stop here would throw finished work away"
        if step == 3:
            slow.set_result(1)
    assert pool.results == {0: 0, 1: 1}


def test_little_work_starts_no_worker(pool, monkeypatch):
    monkeypatch.setattr(pool, "_submit", lambda item: pytest.fail("a worker was started"))
    list(pool.perform({number: Square(number, cost=0.1) for number in range(3)}))
    assert pool.results == {0: 0, 1: 1, 2: 4}


def test_work_that_failed_is_never_taken_as_finished(pool_problem):
    class Failing(Computation):
        def _work(self):
            yield
            raise KeyboardInterrupt

        def result(self):
            return None

    work = Failing(pool_problem)
    with pytest.raises(KeyboardInterrupt):
        work.finish()
    with pytest.raises(RuntimeError, match="cannot go on"):
        work.finish()
    assert not work.finished
