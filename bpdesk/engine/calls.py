"""NumPy calls bound to their arrays ahead of time.

On a small network the arithmetic is nearly free, and the cost is slicing, allocating and dispatching. So a pass is
written once as a list of calls on fixed buffers, and an epoch only runs the list. The last array of a call receives
its result.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

CACHE_LINE = 64
# OpenBLAS does up to this many multiplications without first repacking the matrices, which saves a quarter of the time.
UNPACKED_PRODUCT = 1_000_000
_FEWEST_STRIP_COLUMNS = 96
_STRIP_MULTIPLE = 16
# `dot` is quicker to call than `matmul`, but clears its result first, so it wins only on small results.
_MOST_DOT_VALUES = 4096

Call = Callable[[], object]
# A computation that yields wherever it may be paused.
Work = Iterator[None]


def run(calls: list[Call]) -> None:
    for call in calls:
        call()


def finish(work: Iterator[object], on_turn: Callable[[int], object] | None = None) -> Any:
    """Run a generator to its end, and give what it returns. `on_turn` is told how often it has yielded."""
    turns = 0
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
        turns += 1
        if on_turn:
            on_turn(turns)


def aligned(shape: tuple[int, ...], dtype: np.dtype) -> np.ndarray:
    """Zeros that start on a cache line, where the processor's widest loads and stores are quickest."""
    size = math.prod(shape) * dtype.itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def constant(value: float, like: np.ndarray) -> np.ndarray:
    """A number that NumPy need not convert at every call."""
    return np.array(value, like.dtype)


def product(left: np.ndarray, right: np.ndarray, out: np.ndarray) -> Call:
    """A matrix product for each network along the first axis. A network's is rounded alike in a stack of any size."""
    small = out[0].size <= _MOST_DOT_VALUES
    one_term = left.shape[2] == 1
    if len(out) == 1 and (small or one_term):
        return partial(left[0].dot, right[0], out[0])
    if one_term:
        return partial(np.multiply, left, right, out)
    return partial(np.matmul, left, right, out) if small else _in_strips(left, right, out)


def _in_strips(left: np.ndarray, right: np.ndarray, out: np.ndarray) -> Call:
    """One product as a few that need no repacking, unless they would be too narrow.

    Without this, the 20-64-64-1 prediction benchmark takes 19% longer on OpenBLAS's AVX-512 kernels.
    """
    columns = out.shape[2]
    width = UNPACKED_PRODUCT // left[0].size // _STRIP_MULTIPLE * _STRIP_MULTIPLE
    if not _FEWEST_STRIP_COLUMNS <= width < columns:
        return partial(np.matmul, left, right, out)
    strips = [slice(start, start + width) for start in range(0, columns, width)]
    return partial(run, [partial(np.matmul, left, right[..., strip], out[..., strip]) for strip in strips])


def inner(left: np.ndarray, right: np.ndarray, out: np.ndarray) -> Call:
    """Each network's sum of products, from two (units, networks, rows) arrays."""
    if len(out) == 1:
        return partial(left.reshape(1, -1).dot, right.reshape(-1), out)
    if len(left) == 1:
        return partial(np.vecdot, left[0], right[0], out)
    return partial(np.einsum, "unr,unr->n", left, right, out=out)
