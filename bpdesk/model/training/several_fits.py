"""A training that consists of a few fits, run one after another."""

from __future__ import annotations

from collections.abc import Iterator

from bpdesk.engine.fit import Fit
from bpdesk.model.training.lifecycle import Training


class SeveralFits(Training):
    fits: list[Fit]

    def _work(self) -> Iterator[None]:
        for fit in self.fits:
            yield from fit.advance()

    @property
    def progress(self) -> float:
        return sum(fit.progress for fit in self.fits) / len(self.fits)

    @property
    def stopped(self) -> bool:
        return any("cancelled" in fit.stop_reasons for fit in self.fits)

    def stop(self) -> None:
        for fit in self.fits:
            fit.cancel()

    @property
    def can_extend(self) -> bool:
        return self.stopped

    def extend(self) -> None:
        for fit in [fit for fit in self.fits if "cancelled" in fit.stop_reasons] or self.fits:
            fit.extend()
