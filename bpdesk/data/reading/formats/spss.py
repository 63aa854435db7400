"""SPSS's .sav and .zsav files, read by pyreadstat."""

from bpdesk.data.reading.formats.isolation import run_isolated
from bpdesk.data.reading.formats.python_objects import table_of_columns
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import Expected, Progress
from bpdesk.data.table import Kind, Table

_READ = (
    "[(columns, facts.variable_value_labels, facts.variable_measure) "
    "for columns, facts in [pyreadstat.read_sav(file, output_format='dict', encoding={encoding!a})]][0]"
)


def is_spss(data: bytes) -> bool:
    return data.startswith((b"$FL2", b"$FL3"))


def read_spss(data: bytes, encoding: str | None, progress: Progress, expected: Expected) -> Table:
    """Codes that all have value labels become those labels, unless they are a scale or a rank."""
    columns, labels, measures = run_isolated("pyreadstat", _READ.format(encoding=encoding), data, progress)
    check_shape(max(map(len, columns.values()), default=0), len(columns))
    kinds: dict[str, Kind] = {}
    for name, by_code in labels.items():
        codes = {code for code in columns[name] if code is not None and code == code}
        is_quantity = measures.get(name) in ("scale", "ordinal") or expected.get(name) == "number"
        if codes <= by_code.keys() and not is_quantity:
            columns[name] = [by_code.get(code, "") for code in columns[name]]
            kinds[name] = "category"
    return table_of_columns(list(columns.items()), {**kinds, **expected})
