"""Run in a process of its own: reads a MATLAB file, and gives its variables as plain arrays.

It imports nothing of bpdesk's, so that it starts quickly. scipy reads the classic types, and mat-io, which takes longer
to import, reads version 7.3 and objects such as tables.
"""

import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

# A variable's name and content. That is a 2-D array, a table as a list of (name, cells), or None if it is neither.
# Categories are arrays of bytes in UTF-8, which tells them from other texts.
Entry = tuple[str, Any]

_DEEPEST = 4
_MOST_CELLS_OPENED = 24
# A struct with one of these is a network, its training record or its scaling.
_TOOLBOX_FIELDS = {"IW", "LW", "layerWeights", "trainFcn", "xoffset", "xrange", "xmean"}


class _TooLarge(Exception):
    """Holds the shape of a matrix that must not be unpacked."""


def load(file: IO[bytes], is_hdf5: bool, most_cells: int) -> list[Entry] | tuple[int, int]:
    """The variables, or else the shape of one that has over `most_cells` cells."""
    warnings.simplefilter("ignore")
    try:
        variables = _variables(file, is_hdf5, most_cells).items()
        return [entry for name, value in variables if name[:2] != "__" for entry in _entries(name, value, most_cells)]
    except _TooLarge as error:
        return error.args[0]


def _variables(file: IO[bytes], is_hdf5: bool, most_cells: int) -> dict[str, Any]:
    data = file.read()
    has_objects = data.startswith(b"MATLAB") and bool(data[116:124].strip(b"\0 "))
    if is_hdf5 or has_objects:
        try:
            return _read_with_objects(data, is_hdf5, most_cells)
        except Exception:  # One object of an unknown class must not cost the matrices beside it.
            if is_hdf5:
                raise
    import scipy.io

    file.seek(0)
    return scipy.io.loadmat(file)


def _read_with_objects(data: bytes, is_hdf5: bool, most_cells: int) -> dict[str, Any]:
    import h5py
    import matio

    def check(_name: str, item: Any) -> None:
        if isinstance(item, h5py.Dataset) and (item.size or 0) > most_cells:
            raise _TooLarge((max(item.shape), item.size // max(item.shape)))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "workspace.mat")
        path.write_bytes(data)
        if not is_hdf5:
            return matio.load_from_mat(path)
        with h5py.File(path) as stored:
            stored.visititems(check)
            names = [name for name in stored if not name.startswith("#")]
        try:
            return matio.load_from_mat(path)
        except Exception:
            variables = dict.fromkeys(names)
            for name in names:
                try:
                    variables |= matio.load_from_mat(path, variable_names=[name])
                except Exception:
                    continue
            return variables


def _entries(name: str, value: Any, most_cells: int, depth: int = 0) -> Iterator[Entry]:
    """What a struct or a cell holds is opened. If that gives nothing, it is named as a whole."""
    inner: list[Entry] = []
    if isinstance(value, np.ndarray) and type(value).__name__.startswith(("Matlab", "Empty")):
        value = None
    if (content := _content(value, most_cells)) is not None:
        yield name, content
        return
    if isinstance(value, np.ndarray) and depth < _DEEPEST:
        if value.dtype.names and value.size == 1 and _TOOLBOX_FIELDS.isdisjoint(value.dtype.names):
            inner = [(f"{name}.{field}", value[field].flat[0]) for field in value.dtype.names]
        elif value.dtype == object and value.size <= _MOST_CELLS_OPENED:
            inner = [(f"{name}{{{place}}}", cell) for place, cell in enumerate(value.ravel("F"), 1)]
    entries = [entry for part in inner for entry in _entries(*part, most_cells, depth + 1)]
    yield from entries if any(content is not None for _, content in entries) else [(name, None)]


def _content(value: Any, most_cells: int) -> Any:
    if hasattr(value, "toarray"):
        if value.shape[0] * value.shape[1] > most_cells:
            raise _TooLarge((max(value.shape), min(value.shape)))
        value.tocsc().check_format(full_check=True)  # Indices out of bounds would crash the process.
        value = value.toarray()
    if hasattr(value, "iloc"):
        frame = value if type(value.index).__name__ == "RangeIndex" else value.reset_index(allow_duplicates=True)
        return [(str(name), _flat_cells(cells.array)) for name, cells in frame.items()]
    if hasattr(value, "categories"):
        value = _categories(value)
    if not isinstance(value, np.ndarray) or value.size < 2:
        return None
    if value.dtype.kind == "U":  # A char matrix, whose rows are padded with spaces.
        value = np.char.strip(value).astype(object)
    if value.ndim != 2:
        value = value.squeeze()
        value = value[:, None] if value.ndim == 1 else value
    if value.ndim != 2:
        return None
    if value.dtype.names:
        fields = [(field, _scalars(value[field])) for field in value.dtype.names if value.dtype[field].hasobject]
        return [(field, cells.ravel()) for field, cells in fields if cells is not None] or None
    if value.dtype.kind in "OT":
        cells = _scalars(value.astype(object))
        return _sequence(value) if cells is None else cells
    return np.asarray(value) if value.dtype.kind in "fiubMmS" else None


def _categories(value: Any) -> np.ndarray:
    return np.array([*(str(level).encode() for level in value.categories), b""])[np.asarray(value.codes)]


def _flat_cells(cells: Any) -> np.ndarray:
    """A table's column. One that holds more than a value in a cell is left empty."""
    if hasattr(cells, "categories"):
        return _categories(cells)
    array = np.asarray(cells)
    plain = array if array.dtype.kind in "fiubMm" else _scalars(array.astype(object))
    return np.full(len(array), np.nan) if plain is None else plain


def _scalars(cells: np.ndarray) -> np.ndarray | None:
    """The cells as numbers and texts, if each holds no more than one."""
    plain = np.empty(cells.size, object)
    for place, cell in enumerate(cells.flat):
        array = np.asarray(cell)
        if array.size > 1 or (array.size and array.dtype.kind not in "fiubUTM"):
            return None
        plain[place] = "" if not array.size else str(array.flat[0]) if array.dtype.kind == "M" else array.item()
    return plain.reshape(cells.shape)


def _sequence(cells: np.ndarray) -> np.ndarray | None:
    """A row of cells with a column of numbers in each, as the toolbox keeps the steps of a series."""
    shapes = {getattr(cell, "shape", ()) for cell in cells.flat}
    shape = shapes.pop()
    if shapes or len(cells) > 1 or shape[1:] != (1,) or cells.size <= _MOST_CELLS_OPENED:
        return None
    return np.hstack(list(cells.flat)) if all(cell.dtype.kind in "fiub" for cell in cells.flat) else None
