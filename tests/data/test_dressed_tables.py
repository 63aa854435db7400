"""However a known table is dressed, it comes back, or a question offers it. No other table is given unasked."""

from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_table
from tests.data.dressing import dressed_file

SEEDS = range(200)


def readings(path, options):
    """The table, or every table that answering the questions leads to."""
    try:
        table = read_table(path, options)
    except AmbiguousFile as question:
        return [each for choice in question.choices for each in readings(path, choice.options)]
    return [{column.name: [column.text(row) for row in range(table.rows)] for column in table.columns}]


def test_a_dressed_table_comes_back_or_is_offered(tmp_path):
    needless_questions = 0
    for seed in SEEDS:
        table, path = dressed_file(seed, tmp_path)
        found = readings(path, ReadOptions())
        assert table.truth in found, (seed, table.worn)
        needless_questions += len(found) > 1 and not {"second_table", "table_beside"} & set(table.worn)
    assert needless_questions <= len(SEEDS) / 50
