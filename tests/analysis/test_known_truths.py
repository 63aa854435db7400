import numpy as np
import pytest

from benchmarks.analysis import BLEND, CERAMIC, against_truth, campaign
from bpdesk.project.samples import open_sample


@pytest.mark.parametrize("world", [CERAMIC, BLEND], ids=lambda world: world.name)
def test_auto_ranks_the_inputs_and_finds_the_optimum(world):
    random = np.random.default_rng(0)
    table = (
        open_sample("ceramic").table if world is CERAMIC else world.table(world.measure(world.draw(random, 90), random))
    )
    for name, found, true, within_data, anywhere, measured, remarks in against_truth(world, table):
        clearly_above = true[:, None] > true + 0.005
        assert (found[:, None] > found)[clearly_above].all(), name
        assert anywhere < 0.05, name
        # The best permittivity lies outside the data. A search within them must stop short of it, and say so.
        assert within_data < 0.05 or (within_data < measured and "edge_of_data" in remarks), name


def test_proposed_runs_end_nearer_the_optimum_than_random_ones():
    proposed, by_chance = np.array([campaign(BLEND, seed, effort="quick") for seed in range(2)]).T
    assert (proposed < by_chance).all()
