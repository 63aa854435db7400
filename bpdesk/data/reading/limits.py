"""How large a table may be. Each limit is checked before the work that it guards."""

from bpdesk.core.errors import BpdeskError

MOST_BYTES = 2_000_000_000
MOST_ROWS = 5_000_000
MOST_COLUMNS = 16_384
MOST_CELLS = 100_000_000


def check_file_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BpdeskError(
            "too_large", "The file is {size} MB; the limit is {most} MB.", size=size // 10**6, most=MOST_BYTES // 10**6
        )


def check_unpacked_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BpdeskError(
            "too_large",
            "The file unpacks to {size} MB; the limit is {most} MB.",
            size=size // 10**6,
            most=MOST_BYTES // 10**6,
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise BpdeskError("too_large", "The file has {rows} rows; the limit is {most}.", rows=rows, most=MOST_ROWS)
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise BpdeskError(
            "too_large",
            "The cells in use span {rows} [row|rows] and {columns} [column|columns]; the limits are {most_rows} rows, "
            "{most_columns} columns and {most_cells} cells.",
            rows=rows,
            columns=columns,
            most_rows=MOST_ROWS,
            most_columns=MOST_COLUMNS,
            most_cells=MOST_CELLS,
        )
