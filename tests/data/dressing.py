"""A known table, dressed at random in the layouts of loggers, instruments and spreadsheets.

A dressing changes a `Dressed` in place. `STAGES` lists them in the order in which they apply, and a draw takes at most
one of each stage. To add a way of writing a clock, put it in the first stage: it respells `names` and `rows`, and
leaves in `truth` what should be read.
"""

import csv
import datetime
import io
import random
from dataclasses import dataclass, field

import xlsxwriter

QUANTITIES = {
    "temp": "°C",
    "load": "kN",
    "flow rate": "L/min",
    "speed": "rpm",
    "pressure": "MPa",
    "水分": "%",
    "V": "V",
}


@dataclass
class Dressed:
    """`truth` has each column's cells as bpdesk shows them, by name. The rest are the file's cells."""

    rng: random.Random
    truth: dict[str, list[str]]
    names: list[str]
    rows: list[list]
    under_names: list[list] = field(default_factory=list)
    above: list[list] = field(default_factory=list)
    below: list[list] = field(default_factory=list)
    beside: list[list] = field(default_factory=list)
    indent: int = 0
    worn: list[str] = field(default_factory=list)

    def numbers(self, count):
        return [round(self.rng.uniform(1, 99), 2) + 0.005 for _ in range(count)]

    def summary(self, label, statistic):
        columns = list(zip(*self.rows, strict=True))[1:]
        return [label, *(round(statistic(each), 3) if isinstance(each[0], float) else "" for each in columns)]

    def lines(self):
        lines = [[""] * self.indent + row for row in (self.names, *self.under_names, *self.rows)]
        if self.beside:
            width = self.indent + len(self.names) + 1
            lines += [[] for _ in range(len(self.beside) - len(lines))]
            for line, more in zip(lines, self.beside, strict=False):
                line += [""] * (width - len(line)) + more
        return self.above + lines + [[""] * self.indent + row if row else row for row in self.below]


def known_table(rng):
    count = rng.choice([8, 15, 40])
    start = datetime.datetime(2024, 5, 13, 1)
    keys = {
        "No": list(range(1, count + 1)),
        "specimen": [f"S-{row + 1:02}" for row in range(count)],
        "time": [str(start + datetime.timedelta(hours=7 * row, minutes=10)) for row in range(count)],
    }
    columns = dict([rng.choice(list(keys.items()))])
    for name in rng.sample(list(QUANTITIES), rng.randint(2, 6)):
        scale = rng.choice([1, 10, 100])
        columns[name] = [round(rng.uniform(-1, 9) * scale, 2) + 0.0 for _ in range(count)]
    if rng.random() < 0.4:
        columns["grade"] = [["304", "316L", "410"][row % 3] for row in range(count)]
    truth = {
        name: [f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in columns[name]] for name in columns
    }
    return Dressed(rng, truth, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def stamps_with_t(table):
    if table.names[0] == "time":
        for row in table.rows:
            row[0] = row[0].replace(" ", "T")


def _respell_clock(table, names, forms):
    """Returns the times, or none if the table has no clock."""
    if table.names[0] != "time":
        return []
    times = [datetime.datetime.fromisoformat(row[0]) for row in table.rows]
    table.names[:1] = names
    for row, time in zip(table.rows, times, strict=True):
        row[:1] = [int(cell) if cell.isdigit() else cell for cell in map(time.strftime, forms)]
    return times


def other_stamps(table):
    forms = ["%Y%m%d:%H%M", "%Y%m%d_%H%M%S", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M %p", "%d-%b-%y %H:%M"]
    _respell_clock(table, ["time"], [table.rng.choice(forms)])


def date_beside_time(table):
    if times := _respell_clock(table, ["date", "time"], [table.rng.choice(["%Y-%m-%d", "%d/%m/%Y"]), "%H:%M"]):
        table.truth |= {"date": table.truth["time"], "time": [f"{time:%H:%M}" for time in times]}


def clock_in_parts(table):
    fields = ["year", "month", "day", "hour", "minute"]
    if times := _respell_clock(table, fields, ["%Y", "%m", "%d", "%H", "%M"]):
        table.truth["-".join(fields)] = table.truth.pop("time")
        table.truth |= {field: [str(getattr(time, field)) for time in times] for field in fields}


def units(table):
    table.under_names = [[QUANTITIES.get(name, "") for name in table.names]]


def bracketed_units(table):
    table.under_names = [[f"[{QUANTITIES.get(name, '-')}]" for name in table.names]]


def logger_header(table):
    table.above = [["TOA5", "Site", "CR1000", 1234, "Std.32", "CPU:met", 5678, "Hourly"]]
    spelled = ["TS", *(table.rng.choice(["Deg C", "Volts", "%", "mm"]) for _ in table.names[1:])]
    table.under_names = [spelled, ["", *(table.rng.choice(["Avg", "Max", "Smp"]) for _ in table.names[1:])]]


def total(table):
    table.below = [table.summary(table.rng.choice(["Total", "合计"]), sum)]


def statistics(table):
    table.below = [[], table.summary("Mean", lambda values: sum(values) / len(values)), table.summary("Max", max)]


def footer(table):
    table.below = [[], ["[Results]"], ["Operator", "Li"], ["Peak", 71.25], ["Method", "ramp to 300"], ["End of file"]]


def second_table(table):
    width = table.rng.randint(2, 7)
    rows = [table.numbers(width) for _ in range(table.rng.choice([6, 50]))]
    start = table.rng.choice([[[]], [["Sweep 2"]], [[], ["Sweep 2"]]])
    table.below = [*start, [f"z{place}" for place in range(width)], *rows]


def note_inside(table):
    table.rows.insert(table.rng.randint(2, 6), ["Furnace was relined at this point"])


def empty_row(table):
    table.rows.insert(table.rng.randint(1, 6), [])


def header_again(table):
    table.rows[5:5] = [table.names, *table.under_names]


def title(table):
    table.above = [["Kiln trials, May 2024"], *[[]] * table.rng.randint(0, 1), *table.above]


def comments(table):
    table.above = [
        [f"# setting {row}: on, gain {row / 7:.2f}"] for row in range(table.rng.choice([2, 90]))
    ] + table.above


def settings(table):
    lines = [["Operator", "Li"], ["Date", "2024-05-13"], ["Gain", 2.5], ["Mode", "fast scan"], ["Area", 1.25, "cm2"]]
    lines = [[f"{key} {row}", *rest] for row in range(table.rng.choice([1, 12])) for key, *rest in lines]
    table.above = lines + table.rng.choice([[[]], [["[Data]"]], []]) + table.above


def foreign_preamble(table):
    lines = [[f"setting{row} (V)        {row / 10:.3f}"] for row in range(table.rng.choice([5, 60]))]
    table.above = [["Export file"], *lines, [], *table.above]


def indented(table):
    table.indent = 1


def table_beside(table):
    rows = [[row + 1, *table.numbers(2)] for row in range(table.rng.choice([6, len(table.rows), 60]))]
    table.beside = [["Pt", "u", "w"], *rows]


STAGES = [
    [stamps_with_t, other_stamps, date_beside_time, clock_in_parts],
    [units, bracketed_units, logger_header],
    [total, statistics, footer, second_table],
    [note_inside, empty_row, header_again],
    [title, comments, settings, foreign_preamble],
    [indented, table_beside],
]


def as_text(table, folder):
    separator, mark = table.rng.choice([(",", "."), ("\t", "."), (";", "."), (";", ","), ("\t", ","), ("|", ".")])
    lines = [
        [str(cell).replace(".", mark) if isinstance(cell, float) else cell for cell in row] for row in table.lines()
    ]
    if padded := table.rng.random() < 0.3:
        width = max(map(len, lines))
        lines = [line + [""] * (width - len(line)) for line in lines]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=table.rng.choice(["\n", "\r\n"])).writerows(lines)
    table.worn.append(f"{separator!r} {mark} padded={padded}")
    (folder / "table.txt").write_bytes(text.getvalue().encode(table.rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    return folder / "table.txt"


def as_workbook(table, folder):
    with xlsxwriter.Workbook(folder / "table.xlsx", {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for index, line in enumerate(table.lines()):
            sheet.write_row(index, 0, line)
    return folder / "table.xlsx"


def dressed_file(seed, folder):
    rng = random.Random(seed)
    table = known_table(rng)
    for stage in STAGES:
        if rng.random() < 0.6:
            dressing = rng.choice(stage)
            dressing(table)
            table.worn.append(dressing.__name__)
    return table, rng.choice([as_text, as_text, as_text, as_workbook])(table, folder)
