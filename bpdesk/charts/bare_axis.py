"""An axis whose values mean nothing to the reader."""

from bpdesk.charts.base.axis import Axis, Range, Ticks


class BareAxis(Axis):
    def ticks(self, _span: Range, _most: float) -> Ticks:
        return []

    def text(self, _value: float) -> str:
        return ""
