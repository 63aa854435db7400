"""A long file, whose body is parsed in bulk, reads exactly as it would cell by cell."""

import csv
import io
import random
import subprocess
import sys
from datetime import datetime, timedelta

import numpy as np
import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import ReadOptions, Source, read_text
from bpdesk.data.reading.formats import delimited

ROWS = 560
STRAYS = [
    *("", "", "NA", "nan", "inf", "-", " ", "<0.01", "broke", "1e999", "0x10", "1_0", "+7", " 8 ", "007", "1.", "12%"),
    *("2,5", "2.5", "1,234", "1.234", "1.50", "１２", "−3", "two\nlines", 'a "b"', "a,b;c", "温度", "é°"),
    *("2024-02-30", "2024-03-01", "0001-01-01", "2024-03-01T08:00Z", "2024-03-01 08", "1/2/2024", "20240301"),
]


def moment(row, spelling):
    return (datetime(2023, 12, 20) + timedelta(seconds=40_001 * row)).strftime(spelling)


def cell_makers(rng, mark):
    def decimals(places):
        return lambda row: f"{rng.uniform(1, 900):.{places}f}".replace(".", mark)

    late_places, first_id = rng.choice([1, 3]), rng.choice([0, 100, 400])
    return {
        "x": decimals(2),
        "three": decimals(3),
        "full": lambda row: repr(rng.gauss(0, 1e-4)).replace(".", mark),
        "count": lambda row: str(rng.randrange(-5, 5000)),
        "late": lambda row: str(row) if row < 300 else decimals(late_places)(row),
        "sparse": lambda row: decimals(1)(row) if row > 290 and rng.random() < 0.3 else "",
        "gaps": lambda row: "NA" if rng.random() < 0.1 else decimals(1)(row),
        "grade": lambda row: (
            rng.choice(["1.50", "02"]) if row < 270 else rng.choice(["1.50", "02", "a", "b", "c"] + ["d"] * 5)
        ),
        "batch id": lambda row: f"{(row + first_id) % 500:03}",
        "serial": lambda row: str(10**17 + row),
        "name": lambda row: f"S{rng.getrandbits(24):x}",
        "level": lambda row: rng.choice(["North", "north", "South", ""]),
        "time": lambda row: moment(row, "%Y-%m-%d %H:%M:%S"),
        "stamp": lambda row: moment(row, f"%Y-%m-%dT%H:%M:%S.{row:03}"),
        "day": lambda row: moment(row, "%d/%m/%Y"),
        "date": lambda row: moment(row, "%Y%m%d"),
    }


def untidy_file(seed):
    rng = random.Random(seed)
    separator = rng.choice(",,,;;\t| ，")
    makers = cell_makers(rng, rng.choice("..," if separator != ";" else ".,,"))
    names = rng.sample(list(makers), rng.randint(1, 5))
    rows = [[makers[name](row) for name in names] for row in range(ROWS)]
    for _ in range(rng.choice([0, 1, 3, 12])):
        rng.choice(rows)[rng.randrange(len(names))] = rng.choice(STRAYS)
    for _ in range(rng.choice([0, 0, 1, 2])):
        odd = rng.choice([[], [""] * len(names), names, ["# paused"], rows[0][:-1], [*rows[0], "1"], [*rows[0], ""]])
        rows.insert(rng.randrange(ROWS), odd)
    rows += rng.choice([[], [], [["Total", *rows[0][1:]]], [[], ["Note: measured twice"]]])
    stream = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
    csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(
        [["Log"]] * rng.randrange(2) + [names, *rows]
    )
    text = stream.getvalue()
    at = rng.randrange(len(text) // 2, len(text))
    text = rng.choice(
        [text] * 6 + [text.rstrip(), text.replace(separator, separator + " "), text[:at] + '"' + text[at:], text[:at]]
    )
    encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"])
    data = text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(encoding, "replace")
    options = ReadOptions(
        separator=separator, decimal=rng.choice([None] * 6 + [".", ","]), ragged=rng.choice([None, "fill", "skip"])
    )
    return data, options, rng.choice([{}, {}, {}, {names[0]: rng.choice(["number", "category", "date"])}])


def outcome(data, options, expected):
    try:
        table = Source(data).read(options, None, expected).table
    except BpdeskError as error:
        return {"error": str(error)}
    columns = {each.name: (each.kind, each.unit, each.levels, each.unread, each.values) for each in table.columns}
    return {"notes": list(map(str, table.notes)), "rows": table.source_rows, **columns}


@pytest.mark.parametrize("seed", range(100))
def test_the_body_of_a_long_file_reads_as_that_of_a_short_one(seed, monkeypatch):
    file = untidy_file(seed)
    short = outcome(*file)
    monkeypatch.setattr(delimited, "_SHORT_BYTES", 0)
    monkeypatch.setattr(delimited, "_HEAD_CHARACTERS", 200)
    monkeypatch.setattr(delimited, "_BLOCK_CHARACTERS", 300 + 700 * (seed % 4))
    np.testing.assert_equal(outcome(*file), short)


def test_a_long_file_gives_the_values_that_were_written():
    values = np.random.default_rng(0).normal(size=30_000)
    lines = [f"S{row},{moment(row, '%Y-%m-%d %H:%M:%S')},{value!r}" for row, value in enumerate(values.tolist())]
    lines[20_000], values[20_000] = '"two\nlines",,<0.01', np.nan
    table = read_text("\n".join(["id,time,x", *lines, f"Total,,{np.nansum(values):.3f}"]))
    np.testing.assert_array_equal(table["x"].values, values)
    assert (table["x"].unread, table["id"].text(20_000)) == ({20_000: "<0.01"}, "two\nlines")
    assert table["time"].text(29_999) == moment(29_999, "%Y-%m-%d %H:%M:%S")


def test_a_short_file_is_read_without_importing_arrow():
    program = "import sys, bpdesk.data.reading as r; r.read_text('x,y\\n1,2'); sys.exit('pyarrow' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
