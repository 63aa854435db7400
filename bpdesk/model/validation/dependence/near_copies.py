"""Finding tight clusters of rows, such as specimens of one mix that were each weighed a little differently."""

import numpy as np

from bpdesk.data.splits import subsample

_MOST_QUERIES = 200
_MOST_PAIRS = 4_000_000
_FEWEST_QUERIES = 40
_MOST_ROWS_COMPARED_BY_COLUMN = 1500
_MOST_NEIGHBOURS = 512
_FEWEST_CLUSTERS_SEEN = 3
# Clusters are tight if widening the radius by this factor adds under this share to the pairs inside it. Rows that fill
# even a line would add half.
_WIDENING, _MOST_GROWTH = 1.5, 0.2
_DIP, _CHANCE = 0.75, 2.0
_MOST_WITHIN = 0.3  # The share of any column's variance that may lie within the clusters.
_LEAST_PAIRS_PER_ROW = 0.15
_FEWEST_PAIRS = 8
_SMALLEST_RADIUS, _LARGEST_RADIUS = 2e-3, 0.6  # In standard deviations, as the root mean square over the columns.
_MOST_LOOSE = 0.6
_CLOSE = 0.15  # In standard deviations: a column nearly agrees within this.
_MOST_ROWS_BY_BRUTE_FORCE = 4000
_MOST_TREE_AXES = 10
_BLOCK_ROWS = 256


def near_copies(points: np.ndarray, free: int) -> np.ndarray | None:
    """A number for each of the standardised, distinct `points`, shared within a cluster. None if there are none.

    `free` columns vary continuously. The others come in a few steps, which would pass for clusters.
    """
    scale = np.sqrt(points.shape[1])
    radius = _radius(np.divide(points, scale, out=np.empty_like(points, np.float32)), free)
    return None if radius is None else _clusters(points / scale, radius)


def agreeing_columns(points: np.ndarray) -> np.ndarray:
    """The columns in which a row usually has a close twin, though the twin may differ freely in the others."""
    points = subsample(points, _MOST_ROWS_COMPARED_BY_COLUMN).astype(np.float32)
    queries = subsample(np.arange(len(points)), _FEWEST_QUERIES)
    totals = np.zeros((len(queries), len(points)), np.float32)
    for column in np.ascontiguousarray(points.T):
        totals += np.abs(column[queries, None] - column).clip(0, _CLOSE)
    totals[np.arange(len(queries)), queries] = np.inf
    gaps = np.abs(points[queries] - points[totals.argmin(axis=1)])
    return np.flatnonzero((gaps < _CLOSE).mean(axis=0) > 0.8)


def components(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Number the connected components of a graph with these edges, from 0."""
    roots = np.arange(count)
    while (apart := roots[first] != roots[second]).any():
        first, second = first[apart], second[apart]
        np.minimum.at(roots, np.maximum(roots[first], roots[second]), np.minimum(roots[first], roots[second]))
        while (roots != roots[roots]).any():
            roots = roots[roots]
    return np.unique(roots, return_inverse=True)[1]


def _radius(points: np.ndarray, free: int) -> float | None:
    """The largest radius at which the number of neighbours stands still: past the clusters, short of the next ones."""
    most = min(len(points) // _FEWEST_CLUSTERS_SEEN, _MOST_NEIGHBOURS)
    if not most:
        return None
    queries = subsample(points, int(np.clip(_MOST_PAIRS // len(points), _FEWEST_QUERIES, _MOST_QUERIES)))
    squares = _squared_distances(queries, points)
    squares.partition(most, axis=1)
    nearest = np.sqrt(np.maximum(np.sort(squares[:, : most + 1], axis=1)[:, 1:], 0))
    distances = np.sort(nearest.ravel())
    radii = np.geomspace(_SMALLEST_RADIUS, 2 * _LARGEST_RADIUS, 100)
    inside, wider = np.searchsorted(distances, [radii, _WIDENING * radii])
    seen = _WIDENING * radii < np.median(nearest[:, -1])  # Further out, the count stands still because it was cut.
    seen &= inside >= max(_FEWEST_PAIRS, _LEAST_PAIRS_PER_ROW * len(queries))
    growth = wider / np.maximum(inside, 1)
    # Among rows that are spread smoothly, the growth only falls as the radius widens. Clusters make it dip.
    later = np.maximum.accumulate(np.where(seen, growth, 1)[::-1])[::-1]
    smooth = np.minimum(later, _WIDENING ** min(free, _MOST_TREE_AXES)) ** _DIP
    dips = growth + _CHANCE * np.sqrt(2 * smooth * (smooth - 1) / np.maximum(inside, 1)) < smooth
    still = seen & (radii <= (_LARGEST_RADIUS if free else _CLOSE)) & (dips | (growth <= 1 + _MOST_GROWTH))
    if not still.any():
        return None
    last = np.flatnonzero(still)[-1]
    plateau = np.arange(np.flatnonzero(~still[:last]).max(initial=-1) + 1, last + 1)
    return float(radii[plateau[growth[plateau].argmin()]] * _WIDENING**0.25)


def _clusters(points: np.ndarray, radius: float) -> np.ndarray | None:
    """None if they are chains and not balls, as the lines of a fine grid are."""
    first, second = _pairs(points, radius)
    clusters = components(len(points), first, second)
    sizes = np.bincount(clusters)
    linked = np.bincount(clusters[first], minlength=len(sizes))
    loose = linked < sizes * (sizes - 1) / 4
    between = np.array([(np.bincount(clusters, column) ** 2 / sizes).sum() for column in points.T])
    tight = (between >= (1 - _MOST_WITHIN) * (points**2).sum(axis=0)).all()
    return clusters if tight and sizes[loose].sum() <= len(points) * _MOST_LOOSE else None


def _pairs(points: np.ndarray, radius: float) -> np.ndarray:
    """2 x pairs, each once."""
    if len(points) > _MOST_ROWS_BY_BRUTE_FORCE:
        from scipy.spatial import KDTree

        # A tree is slow in many dimensions. Near-copies stay near, and others far, along the first principal axes.
        axes = np.linalg.eigh(points.T @ points)[1][:, -_MOST_TREE_AXES:]
        pairs = KDTree(points @ axes).query_pairs(radius, output_type="ndarray")
        return pairs[np.linalg.norm(points[pairs[:, 0]] - points[pairs[:, 1]], axis=1) <= radius].T
    blocks = [
        np.argwhere(np.triu(_squared_distances(points[start : start + _BLOCK_ROWS], points[start:]) <= radius**2, 1))
        + start
        for start in range(0, len(points), _BLOCK_ROWS)
    ]
    return np.vstack(blocks).T


def _squared_distances(some: np.ndarray, points: np.ndarray) -> np.ndarray:
    squares = (-2 * some) @ points.T
    squares += np.einsum("ij,ij->i", points, points)
    squares += np.vecdot(some, some)[:, None]
    return squares
