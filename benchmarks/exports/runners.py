"""Runs exported files in the programs that they are meant for.

A runner takes trials, each a context and rows of cells as a user would give them, and gives an `Answer` for each.
Outside programs start once for all the trials.
"""

import importlib.util
import json
import math
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime
from xml.sax.saxutils import escape

import numpy as np
from python_calamine import CalamineWorkbook

from bpdesk.data.table import cell_address, fold
from bpdesk.export.formats import export_model

FIRST_CASE_ROW = 3


@dataclass
class Answer:
    """`classes` and `outside` are None where the format does not give them.

    `reasons` has a list of words for each row. `ends` is the 90% intervals, 2 x rows x outputs, or else empty.
    """

    outputs: np.ndarray
    classes: list | None
    outside: list | None
    reasons: list = ()
    ends: np.ndarray = ()


def missing_program(suffix):
    if suffix == ".onnx":
        return next((name for name in ("onnx", "onnxruntime") if not importlib.util.find_spec(name)), None)
    program = {".xlsx": "soffice", ".c": "gcc", ".m": "octave-cli"}.get(suffix)
    return program if program and not shutil.which(program) else None


def run_exports(suffix, trials, folder):
    paths = [folder / f"trial{index}{suffix}" for index in range(len(trials))]
    for (context, _), path in zip(trials, paths, strict=True):
        export_model(context, path)
    return RUNNERS[suffix](list(zip(trials, paths, strict=True)), folder)


def call(*words, folder):
    done = subprocess.run(list(map(str, words)), cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def seconds(cell):
    """A cell of a number or date column, for formats that take only numbers."""
    if isinstance(cell, datetime):
        return cell.replace(tzinfo=UTC).timestamp()
    return math.nan if cell is None else math.inf if isinstance(cell, str) else cell


def marked(words, marks):
    """For each row of marks, the words that it marks."""
    return [[word for word, mark in zip(words, row, strict=True) if mark] for row in marks]


def halves(columns):
    """Rows of the lows and then the highs, as `Answer.ends`."""
    return np.array(np.split(columns, 2, axis=1)) if columns.size else ()


def each(run_one):
    return lambda jobs, folder: [run_one(context, rows, path) for (context, rows), path in jobs]


def run_python(context, rows, path):
    """With no site packages, to show that it needs none."""
    script = f"""import datetime, json, {path.stem} as m
rows = {rows!a}
ends = m.intervals(rows) if hasattr(m, "intervals") else []
print(json.dumps([m.predict(rows), getattr(m, "probabilities", m.predict)(rows), m.outside(rows), m.flags(rows), ends]))
"""
    path.with_name("drive.py").write_text(script)
    printed = call(sys.executable, "-SB", "-Werror", "drive.py", folder=path.parent)
    predicted, outputs, outside, reasons, ends = json.loads(printed)
    classes = [row[0] for row in predicted] if context.model.coding else None
    return Answer(np.array(outputs), classes, outside, reasons, np.moveaxis(ends, -1, 0))


def run_equations(context, rows, path):
    """As a person would work them: the file's own definitions of its functions, and its words for fill and match."""
    text = path.read_text(encoding="utf-8-sig")
    body = re.sub("\n {8,}", " ", text[text.index("\nInputs as numbers") :])
    known = {
        "exp": np.exp,
        "ln": math.log,
        "sin": math.sin,
        "sqrt": math.sqrt,
        "sign": np.sign,
        "sum": lambda *terms: sum(terms),
        "sumsq": lambda *terms: sum(term * term for term in terms),
        "given": lambda *cells: sum(cell is not None and cell == cell for cell in cells),
        "unreadable": lambda *_: unread,
    }
    for name, arguments, formula in re.findall(r"^ +(\w+)\(([\w, ]+)\) = (.*)", body, re.MULTILINE):
        known[name] = eval(f"lambda {arguments}: {formula.replace('^', '**')}", known)
    known["fill"] = lambda x, other: x if math.isfinite(x) else other
    known["match"] = lambda x, text, other: other if x is None else float(x == text)
    equations = [
        compile(f"{name} = {formula if 'match(' in formula else formula.replace('^', '**')}", name, "exec")
        for name, formula in re.findall(r"^ +(\w+) = (.*)", body, re.MULTILINE)
    ]
    outputs, marks, ends, classes = [], [], [], []
    choices = re.findall(r'^  (?:if (.*?)|otherwise): (".*")$', body, re.MULTILINE)
    words = re.findall(r"^ +why_\d+: (.*)", body, re.MULTILINE)
    places = range(1, len(context.model.output_names) + 1)
    for row in rows:
        unread = 0
        for index, (variable, cell) in enumerate(zip(context.inputs, row, strict=True), 1):
            levels = {fold(level): level for level in variable.levels} | {level: level for level in variable.levels}
            x = levels.get(cell, levels.get(fold(cell or ""))) if levels else seconds(cell)
            unread += x == math.inf or (x is None and bool(fold(cell or "")))
            known[f"x{index}"] = math.nan if x == math.inf else x
        with np.errstate(over="ignore"):
            for equation in equations:
                exec(equation, known)
        outputs.append([known[f"y{place}"] for place in places])
        y = {f"y{place}": float(known[f"y{place}"]) for place in places}
        holding = (name for condition, name in choices if not condition or eval(condition, y))
        classes += [json.loads(next(holding))] if choices else []
        marks.append([known[f"why_{index + 1}"] for index in range(len(words))])
        ends += [[(known[f"low90_{at}"], known[f"high90_{at}"]) for at in places]] if "low90_1" in known else []
    reasons = marked(context.checks.reasons, marks)
    return Answer(np.array(outputs), classes or None, None, reasons, np.moveaxis(ends, -1, 0))


def run_c(context, rows, path):
    def spelled(cell, is_text):
        if is_text:
            return "0" if cell is None else '"' + "".join(f"\\{byte:03o}" for byte in cell.encode()) + '"'
        return repr(float(seconds(cell))).replace("nan", "NAN").replace("inf", "INFINITY")

    count, name, calls = len(context.model.output_names), path.stem, []
    reasons, ends = len(context.checks.reasons), 2 * count * context.checks.has_intervals
    kinds = [("double", context.number_inputs, False), ("char *const", context.text_inputs, True)]
    for row in rows:
        arrays = [
            f"(const {kind}[]){{{', '.join(spelled(row[i], t) for i in some)}}}" for kind, some, t in kinds if some
        ]
        calls.append(f"show({name}_predict({', '.join(arrays)}, y));")
        results = f"y, ends, ends + {count}" if ends else "y"
        calls.append(f"tell({name}_assess({', '.join(arrays)}, {results}, why));")
    path.with_name("drive.c").write_text(f"""#include "{path.name}"
#include <stdio.h>
static double y[{count}], ends[2 * {count}];
static int why[{reasons}];
static void show(int outside) {{
    printf("%d %d", outside, {f"{name}_class(y)" if context.model.coding else 0});
    for (int i = 0; i < {count}; i++) printf(" %.17g", y[i]);
}}
static void tell(int count) {{
    for (int i = 0; i < {reasons}; i++) {{ printf(" %d", why[i]); count -= why[i]; }}
    for (int i = 0; i < {ends}; i++) printf(" %.17g", ends[i]);
    puts(count ? " miscounted" : "");
}}
int main(void) {{ {" ".join(calls)} return 0; }}
""")
    strict = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Werror")
    call("gcc", *strict, "drive.c", "-o", "drive", "-lm", folder=path.parent)
    found = np.array([line.split() for line in call(path.with_name("drive"), folder=path.parent).splitlines()], float)
    # C has one code for a class that is absent or invalid. An absent one has no outputs either.
    names = (*context.model.output_names, "(invalid)")
    classes = ["" if np.isnan(first) else names[int(code)] for code, first in found[:, 1:3]]
    outputs, marks, both = np.split(found[:, 2:], [count, count + reasons], axis=1)
    words = marked(context.checks.reasons, marks)
    return Answer(outputs, classes if context.model.coding else None, list(found[:, 0] > 0), words, halves(both))


def run_octave(jobs, folder):
    def spelled(cell):
        if isinstance(cell, str):
            return f"char({list(cell.encode())})"
        if isinstance(cell, datetime):
            return f"datenum{cell.timetuple()[:6]}"
        return "NaN" if cell is None else repr(cell)

    # These warn of syntax that MATLAB lacks. Octave's own functions use it, so only the parsing is watched.
    lines = []
    for (context, rows), path in jobs:
        cells = "; ".join(", ".join(map(spelled, row)) for row in rows)
        plain = not any(isinstance(cell, str) for row in rows for cell in row)
        results = "classes, y, outside" if context.model.coding else "y, outside"
        lines += [
            f"warning('error', 'Octave:language-extension'); nargin('{path.stem}');",
            "warning('off', 'Octave:language-extension'); classes = {};",
            f"given = {f'[{cells}]' if plain else f'{{{cells}}}'};",
            f"[{results}, more] = {path.stem}(given); [{results}] = {path.stem}(given);",
            "assert(more.flagged, ~cellfun(@isempty, more.reasons));",
            f"printf('%.17g ', [outside, y{', more.low, more.high' * context.checks.has_intervals}]'); printf('\\n');",
            "for i = 1:numel(outside), for word = more.reasons{i}, printf('%02x', double(word{1})); printf(' '); end",
            "printf(','); end; printf('\\n');",
            "for i = 1:numel(classes), printf('%02x', double(classes{i})); printf(','); end; printf('\\n');",
        ]
    (folder / "drive.m").write_text("\n".join(lines))
    printed = call("octave-cli", "--norc", "--no-history", "--quiet", "drive.m", folder=folder).splitlines()
    answers = []
    for ((context, rows), _), numbers, reasons, classes in zip(jobs, *(printed[i::3] for i in range(3)), strict=True):
        found = np.array(numbers.split(), float).reshape(len(rows), -1)
        names = [bytes.fromhex(word).decode() for word in classes.split(",")[:-1]]
        words = [[bytes.fromhex(word).decode() for word in row.split()] for row in reasons.split(",")[:-1]]
        outputs, both = np.split(found[:, 1:], [len(context.model.output_names)], axis=1)
        answers.append(Answer(outputs, names or None, list(found[:, 0] > 0), words, halves(both)))
    return answers


def run_onnx(context, rows, path):
    import onnx
    import onnxruntime

    onnx.checker.check_model(path, full_check=True)
    given = {
        "numbers": np.array([[seconds(row[index]) for index in context.number_inputs] for row in rows], float),
        "texts": np.array([[row[index] or "" for index in context.text_inputs] for row in rows], object),
    }
    given = {name: cells for name, cells in given.items() if cells.size}
    outputs, *classes, outside = onnxruntime.InferenceSession(path).run(None, given)
    onnx.checker.check_model(path.with_suffix(".checked.onnx"), full_check=True)
    session = onnxruntime.InferenceSession(path.with_suffix(".checked.onnx"))
    flagged, marks, *ends = session.run(None, given)[2 + len(classes) :]
    assert list(flagged) == list(marks.any(axis=1))
    words = marked(json.loads(session.get_modelmeta().custom_metadata_map["reasons"]), marks)
    return Answer(outputs, list(classes[0]) if classes else None, list(outside), words, np.array(ends))


def type_into(path, sheets):
    """Set cells, as {sheet number: {address: value}}, and forget every stored result."""

    def typed(found, cells):
        value, start = cells.get(found[1], found), f'<c r="{found[1]}"'
        if value is found:
            return found[0]
        if isinstance(value, str):
            text = re.sub(
                "[\0-\x1f]", lambda control: f"_x{ord(control[0]):04X}_", escape(value.replace("_x", "_x005F_x"))
            )
            return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
        if isinstance(value, datetime):
            value = (value - datetime(1899, 12, 30)).total_seconds() / 86400
        return f"{start}/>" if value is None else f"{start}><v>{value!r}</v></c>"

    with zipfile.ZipFile(path) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    for number in (1, 2, 3):
        name, cells = f"xl/worksheets/sheet{number}.xml", sheets.get(number, {})
        xml = re.sub(r'(?: t="str")?(><f>[^<]*</f>)(?:<v>[^<]*</v>|<v/>)', r"\1", parts[name].decode())
        parts[name] = re.sub(r'<c r="(\w+)"[^>]*?(?:/>|>.*?</c>)', lambda f, c=cells: typed(f, c), xml, flags=re.DOTALL)
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in parts.items():
            packed.writestr(name, content)


def sheet_of(path, number):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(number - 1, load_merged_cells=False).to_python(skip_empty_area=False)


def run_workbooks(jobs, folder):
    """The rows go in the table of many cases, and the last in the calculator too. `folder/done` keeps the results."""
    for (_, rows), path in jobs:
        many = {cell_address(r, c): cell for r, row in enumerate(rows, FIRST_CASE_ROW) for c, cell in enumerate(row)}
        type_into(path, {1: {f"C{row}": cell for row, cell in enumerate(rows[-1], 9)}, 2: many})
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    call(
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "done",
        *(p for _, p in jobs),
        folder=folder,
    )
    answers = []
    for (context, rows), path in jobs:
        found = sheet_of(folder / "done" / path.name, 2)[FIRST_CASE_ROW : FIRST_CASE_ROW + len(rows)]
        first = len(context.inputs) + bool(context.model.coding)
        warning = first + len(context.model.output_names)
        outputs = np.array([row[first:warning] for row in found], float)
        ends = np.array([row[warning + 1 : -1] for row in found], float)
        reasons = [row[-1].split("; ") if row[warning] not in ("", "Filled in") else [] for row in found]
        classes = [row[first - 1] for row in found] if context.model.coding else None
        answers.append(
            Answer(outputs, classes, None, reasons, np.array([ends[:, ::2], ends[:, 1::2]]) if ends.size else ())
        )
    return answers


RUNNERS = {
    ".xlsx": run_workbooks,
    ".txt": each(run_equations),
    ".py": each(run_python),
    ".c": each(run_c),
    ".m": run_octave,
    ".onnx": each(run_onnx),
}
