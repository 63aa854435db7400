"""Weka's ARFF files: a list of attributes, above lines of comma-separated values."""

import io
import re

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.formats.delimited import detect_encoding
from bpdesk.data.reading.formats.isolation import damaged
from bpdesk.data.reading.formats.python_objects import table_of_columns
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import Expected
from bpdesk.data.table import Kind, Table

_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]*(?:%[^\r\n]*)?[\r\n])*+[ \t]*@relation\b", re.IGNORECASE)
# The library knows no dates. As texts, they are read as any other column of dates is.
_DATE_TYPE = re.compile(r"""^([ \t]*@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)date\b.*""", re.IGNORECASE | re.MULTILINE)
_ROW_WEIGHT = re.compile(r",[ \t]*\{[\d.]+\}[ \t]*$", re.MULTILINE)


def is_arff(data: bytes) -> bool:
    return bool(_START.match(data))


def read_arff(data: bytes, encoding: str | None, expected: Expected) -> Table:
    """The attributes under their names. A nominal one is a category, even if its values are numbers."""
    import arff

    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding or detect_encoding(data)).read().removeprefix("\ufeff")
        content = arff.loads(_ROW_WEIGHT.sub("", _DATE_TYPE.sub(r"\1string", text)))
    except (arff.ArffException, ValueError, LookupError) as error:
        raise damaged(error) from error
    attributes, rows = content["attributes"], content["data"]
    if not rows:
        raise BpdeskError("no_rows", "The table has column names but no rows of data.")
    check_shape(len(rows), len(attributes))
    nominal: dict[str, Kind] = {name: "category" for name, kind in attributes if isinstance(kind, list)}
    columns = [(name, cells) for (name, _), cells in zip(attributes, zip(*rows, strict=True), strict=True)]
    return table_of_columns(columns, {**nominal, **expected})
