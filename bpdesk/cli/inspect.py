"""`bpdesk inspect`"""

import argparse

from bpdesk.cli.output import deliver, print_json, print_notes, print_table
from bpdesk.cli.reading_options import add_reading_arguments, reading_options
from bpdesk.core.messages import Message, tr
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.proposals import propose_roles
from bpdesk.data.reading import read_table
from bpdesk.data.reading.options import REVERSALS, flag
from bpdesk.data.roles import ROLE_NAMES
from bpdesk.data.table import KIND_NAMES, table_of_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=tr("the file to read"))
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=tr("print the summary as JSON"))
    form.add_argument("--csv", action="store_true", help=tr("print the table as it was read"))
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    table = read_table(arguments.data, reading_options(arguments))
    if arguments.csv:
        deliver(table, None)
        print_notes(table.notes)
        return
    proposed = propose_roles(table)
    roles = proposed.columns
    findings = find_problems(table, proposed)
    told = [each for each in findings if each.serious or each.message.code == "left_out" or not arguments.json]
    notes = [*map(str if arguments.json else _with_option, table.notes), *(str(each.message) for each in told)]
    if arguments.json:
        columns = [
            {"name": column.name, "kind": column.kind, "missing": column.missing, "role": roles[column.name]}
            for column in table.columns
        ]
        print_json({"rows": table.rows, "columns": columns, "notes": notes})
        return
    print(tr("{rows} [row|rows], {columns} [column|columns].", rows=table.rows, columns=len(table.columns)), end="\n\n")
    headings = (tr("Column"), tr("Type"), tr("Proposed role"), tr("Missing"), tr("Values"))
    lines = [
        [each.name, str(KIND_NAMES[each.kind]), str(ROLE_NAMES[roles[each.name]]), str(each.missing), str(each.span())]
        for each in table.columns
    ]
    print_table(table_of_lines(headings, lines))
    if notes:
        print("", *notes, sep="\n")


def _with_option(note: Message) -> str:
    if reversal := REVERSALS.get(note.key):
        return f"{note} [{reversal.label}: {flag(reversal.option, reversal.value)}]"
    return str(note)
