"""Whether neighbours on the ground err alike, and if so, blocks of land to hold out whole."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.data.coordinates import Coordinates, find_coordinates
from bpdesk.data.roles import Roles
from bpdesk.data.splits import same_rows, subsample
from bpdesk.data.table import Table
from bpdesk.model.validation.dependence.groups import Grouping, can_hold_out, join
from bpdesk.model.validation.dependence.probe import FOLDS, MOST_ROWS, Probe, standardised

_FEWEST_SITES = 30
_LEAST_SHARE_PLACED = 0.8
_NEIGHBOURS = 4
_LEAST_MORAN, _LEAST_EVIDENCE = 0.05, 3.5  # Moran's I, and the same in standard errors.
_FADED = 0.25  # A relation has faded at this share of its strength between neighbours.
_WIDEST_RING = 0.1  # As a share of the sites.
_FEWEST_BLOCKS, _MOST_BLOCKS = 20, 40
_FEWEST_SITES_PER_BLOCK = 3
_KMEANS_ROUNDS = 15
_COMPACT = 0.02  # The rows of a group are at one site if it holds no more than this share of the places' variance.
_MOST_IN_BUFFER = 0.25  # As a share of the rows that could train.


@dataclass(frozen=True, eq=False)
class Space:
    """`points` has a line for each row of the table, NaN where it has no place. Rows within `reach` are related."""

    points: np.ndarray
    reach: float

    def too_near(self, rows: np.ndarray, held: np.ndarray) -> np.ndarray:
        """Marks those of the `rows` that lie in the buffer round the `held` ones, and so should not train."""
        from scipy.spatial import KDTree

        placed = ~np.isnan(self.points).any(axis=1)
        distances = np.full(len(rows), np.inf)
        if not (placed[held].any() and placed[rows].any()):
            return distances < 0
        distances[placed[rows]] = KDTree(self.points[held[placed[held]]]).query(self.points[rows[placed[rows]]])[0]
        return distances < min(self.reach, np.quantile(distances, _MOST_IN_BUFFER, method="lower"))


def places_of(table: Table, roles: Roles) -> Coordinates | None:
    """Not if they may be the very variables of a function, whose misfit would make neighbours err alike."""
    found = find_coordinates(table, roles.targets)
    if found is None or set(roles.inputs) <= set(found.names):
        return None
    return found if found.sure or not set(found.names) & set(roles.inputs) else None


def find_blocks(
    coordinates: Coordinates, rows: np.ndarray, probe: Probe, groups: Grouping, declared: bool
) -> tuple[Grouping, Space] | None:
    """Blocks of whole `groups` if they can be, or None if neighbours are unrelated. `declared` groups never part."""
    points = coordinates.on_ground(np.arange(len(coordinates.x.values)))
    placed = ~np.isnan(points[rows]).any(axis=1)
    if placed.mean() < _LEAST_SHARE_PLACED:
        return None
    located = rows[placed]
    sites = _sites(points[located], same_rows((coordinates.x, coordinates.y), located), groups.units[placed])
    centres = _means(points[located], sites)
    if len(centres) < _FEWEST_SITES:
        return None
    related = _related_within(located, sites, centres, probe)
    if related is None:
        return None
    reach, share = related
    count = min(int(np.clip(1 / share, _FEWEST_BLOCKS, _MOST_BLOCKS)), len(centres) // _FEWEST_SITES_PER_BLOCK)
    units = np.full(len(rows), count)  # The rows with no place are one more block.
    units[placed] = _clusters(centres, count)[sites]
    blocks = Grouping(np.unique(units, return_inverse=True)[1], coordinates.names)
    joined = join(groups, blocks)
    if can_hold_out(joined, None) and (declared or 2 * joined.count >= blocks.count):
        blocks = joined
    elif declared:
        return None
    # Otherwise equal inputs recur all over the map, as classed factors do, and are no repeats of one case.
    return (replace(blocks, nearly=False), Space(points, reach)) if can_hold_out(blocks, probe.classes(rows)) else None


def _sites(points: np.ndarray, same_place: np.ndarray, units: np.ndarray) -> np.ndarray:
    """A number for each row, shared by the rows of one place, or of one group if groups lie each in one spot."""
    units = np.unique(units, return_inverse=True)[1]
    shared = np.bincount(units)[units] > 1
    offsets = (points - _means(points, units)[units])[shared]
    if not shared.any() or (offsets**2).mean() > _COMPACT * points.var(axis=0).mean():
        return same_place
    joined = join(Grouping(same_place), Grouping(units))
    return joined.units if joined.count >= _FEWEST_SITES else same_place


def _means(values: np.ndarray, units: np.ndarray) -> np.ndarray:
    return np.column_stack([np.bincount(units, column) for column in values.T]) / np.bincount(units)[:, None]


def _related_within(
    rows: np.ndarray, sites: np.ndarray, centres: np.ndarray, probe: Probe
) -> tuple[float, float] | None:
    """How far the likeness of errors reaches, as a distance and as a share of the sites. None if it may be chance."""
    from scipy.spatial import KDTree

    chosen = np.unique(sites, return_index=True)[1]  # One row stands for each site.
    if len(chosen) > MOST_ROWS:  # Each with its neighbour, so that a short reach is still seen.
        some = subsample(centres, MOST_ROWS // 2)
        chosen = chosen[np.unique(KDTree(centres).query(some, 2)[1])]
    points = centres[sites[chosen]]
    # Whole regions are held out, or the fit would use the inputs to tell the place, and explain the likeness away.
    regions = _clusters(points, min(_FEWEST_BLOCKS, len(points) // _FEWEST_SITES_PER_BLOCK))
    errors = standardised(probe.errors(rows[chosen], regions % FOLDS))
    widest = max(int(_WIDEST_RING * len(points)), _NEIGHBOURS)
    distances, neighbours = (each[:, 1:] for each in KDTree(points).query(points, widest + 1))
    # By the neighbour's rank and the output.
    alike = np.array([(errors * errors[ring]).mean(axis=0) for ring in neighbours.T])
    morans = alike[:_NEIGHBOURS].mean(axis=0)
    # Most pairs of neighbours are counted from both ends, so there are about half as many as there seem.
    by_chance = np.sqrt(2 / (_NEIGHBOURS * len(points)))
    if morans.max() < max(_LEAST_MORAN, _LEAST_EVIDENCE * by_chance):
        return None
    rank = _NEIGHBOURS
    while rank < widest and alike[rank : 2 * rank, morans.argmax()].mean() > _FADED * morans.max():
        rank = min(2 * rank, widest)
    return float(np.median(distances[:, rank - 1])), rank / len(points)


def _clusters(points: np.ndarray, count: int) -> np.ndarray:
    """k-means, so that borders run through the gaps between clusters. The order of the points has no effect."""
    from scipy.spatial import KDTree

    some = subsample(points[np.lexsort(points.T)], MOST_ROWS)
    centres = some[np.random.default_rng(0).choice(len(some), count, replace=False)]
    for _ in range(_KMEANS_ROUNDS):
        centres = _means(some, np.unique(KDTree(centres).query(some)[1], return_inverse=True)[1])
    return KDTree(centres).query(points)[1]
