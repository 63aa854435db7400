"""What a project file keeps of a map."""

from typing import Literal

from numpy import ndarray

from bpdesk.core.records import Record
from bpdesk.data.table import Table
from bpdesk.maps.area import Area
from bpdesk.maps.grades import Breaks
from bpdesk.maps.grid import Grid
from bpdesk.maps.rasters import Layer

# fmt: off
MAP_RECORDS = (
    Record(Area, grid=Grid, cells=Table, index=ndarray, step=int, layers=tuple[Layer, ...], fixed=dict[str, str],
           output=str, breaks=Breaks),
    Record(Grid, left=float, top=float, cell_width=float, cell_height=float, columns=int, rows=int, crs=str,
           in_degrees=bool, metres=float),
    Record(Layer, name=str, path=str, codes=dict[str, str]),
    Record(Breaks, method=Literal["natural", "quantiles", "own"], limits=tuple[float, ...]),
)
# fmt: on
