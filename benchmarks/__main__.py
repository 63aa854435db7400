"""Runs the suite named by the first argument, or else the training suite."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
from pathlib import Path


def main(argv: list[str]) -> int | str | None:
    # These override OpenBLAS's own choice of kernel and block size, and can halve NumPy's large products.
    for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(variable, None)
    name, *rest = argv if argv and not argv[0].startswith("-") else ["training", *argv]
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"]
    suite = getattr(importlib.import_module(f"benchmarks.{name}"), "main", None) if name in modules else None
    return suite(rest) if suite else f"There is no suite named {name}. Choose from: {', '.join(modules)}."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
