"""The conditions under which the engine computes."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy as np
from threadpoolctl import OpenBLASController, ThreadpoolController, register

_lock = threading.Lock()
_limits = ExitStack()
_users = 0


class _WindowsOpenBLAS(OpenBLASController):
    """threadpoolctl does not know the name that NumPy 2.6 gives its BLAS on Windows."""

    filename_prefixes = ("scipy_openblas",)


register(_WindowsOpenBLAS)


@cache
def _blas(scipy_loaded: bool) -> ThreadpoolController:
    """Finding the libraries is slow, so it is repeated only when SciPy has brought its own."""
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def computing() -> Iterator[None]:
    """One BLAS thread, since results differ bitwise by thread count; and no warnings, since divergence is handled.

    The thread count belongs to the whole process, so it is restored only when the last user leaves. That of Apple's
    Accelerate cannot be changed here, so `bpdesk.__main__` and the worker pool set it in the environment.
    """
    global _users
    with _lock:
        blas = _blas("scipy.linalg" in sys.modules)
        if any(library.num_threads != 1 for library in blas.lib_controllers):
            _limits.enter_context(blas.limit(limits=1))
        _users += 1
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limits.close()
