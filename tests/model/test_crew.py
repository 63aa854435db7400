from concurrent.futures import Future
from dataclasses import dataclass

import pytest

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.model.crew import Crew
from bpdesk.model.problem import pose


@dataclass
class Square:
    number: int
    cost: float = 1.0
    progress: float = 0.0

    def perform(self):
        yield
        return self.number**2


@pytest.fixture
def crew(make_table, monkeypatch):
    monkeypatch.setattr(Crew, "_spare_cores", lambda self: 1)
    return Crew(pose(make_table(x=[1, 2], y=[1, 2]), Roles({"x": "input", "y": "target"}), Settings()))


def test_the_task_of_a_lost_worker_is_done_here(crew, monkeypatch):
    lost = Future()
    lost.set_exception(MemoryError())
    monkeypatch.setattr(crew, "_submit", lambda task: lost)
    results = {}
    list(crew.perform([Square(number) for number in range(4)], results))
    assert results == {0: 0, 1: 1, 2: 4, 3: 9}
    assert crew.progress == 1


def test_little_work_starts_no_worker(crew, monkeypatch):
    monkeypatch.setattr(crew, "_submit", lambda task: pytest.fail("a worker was started"))
    results = {}
    list(crew.perform([Square(number, cost=0.1) for number in range(3)], results))
    assert results == {0: 0, 1: 1, 2: 4}
