"""The layouts of loggers and instruments, with simulated readings."""

import random

import pytest

from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_table, read_text
from bpdesk.data.reading.rereading import read_again

_RNG = random.Random(0)
READINGS = [[round(_RNG.uniform(1, 90), 2) for _ in range(3)] for _ in range(12)]


def body(form, rows=READINGS):
    return "".join(form.format(*row, n=index + 1) + "\n" for index, row in enumerate(rows))


def aligned(*cells):
    return "".join(f"{cell:>10}" for cell in cells)


TABS = body("{0}\t{1}\t{2}")
SEGMENT = "\t\nChannels\t2\t\t\nSamples\t12\t12\t\nDate\t2013/02/19\t2013/02/19\t\nUnit\tN\tmm\t\n***End***\t\t\t\n"
SETTINGS = "".join(f"KEY{row}\tQUANT\t{row / 4}\tA setting\n" for row in range(30))
CURVE = "CURVE\tTABLE\n\tPt\tT\tV\tI\n\t#\ts\tV vs. Ref.\tA\n" + body("\t{n}\t{0}\t{1}\t{2}")
# The text, and the names of the three columns of readings.
FILES = {
    "four header rows under a wider line": (
        '"TOA5","Met","CR1000","5432","Std.32","CPU:met","1234","Hourly"\n"TIMESTAMP","a","b","c"\n'
        '"TS","Deg C","Deg C","Volts"\n"","Max","Min","Avg"\n' + body('"2024-05-{n:02} 00:00:00",{0},{1},{2}'),
        "a b c",
    ),
    "a row of field formats": (
        "# A warning, in prose\n#\n# ID\tText\nsite\tday\ta\tb\tc\n5s\t20d\t14n\t14n\t14n\n"
        + body("USGS\t2024-05-{n:02}\t{0}\t{1}\t{2}"),
        "a b c",
    ),
    "names and units as comments": ("#YY a b c\n#yr m/s hPa degC\n" + body("2024 {0} {1} {2}"), "a b c"),
    "a comment line under the names": ("# Source: X\n# a,b,c\n# \n" + body("{0},{1},{2}"), "a b c"),
    "a marked header": ("#MASS /mg:;10.2\n#RANGE:;30/900\n\n##a;b;c\n" + body("{0};{1};{2}"), "a b c"),
    "two preambles and decimal commas": (
        f"Measurement\t\nVersion\t2\n{SEGMENT}a\tb\tc\tComment\n" + TABS.replace(".", ","),
        "a b c",
    ),
    "more settings than readings": (SETTINGS + CURVE + "EOC\tQUANT\t-0.3\tOpen circuit\n", "T V I"),
    "a long preamble with other separators": (
        "".join(f"setting{row} (V)      {row / 10:.3f}\n" for row in range(300)) + "\na\tcycle no\tI Range\t\n" + TABS,
        ["a", "cycle no", "I Range"],
    ),
    "names listed above": (
        "Size\t5.2\tmg\nSig1\tTime (min)\nSig2\tT (°C)\nSig3\tFlow\nFile\tabc\nStartOfData\n" + TABS,
        ["Time (min)", "T (°C)", "Flow"],
    ),
    "details, and no names": (
        "UNITS\tnm\tx\nFIRST\t800\nLAST\t200\nPOINTS\t12\nXYDATA\n"
        + TABS
        + "\n[More]\nUser\tLi\nCycles\t1\nMode\tAbs\n",
        ["Column 1", "Column 2", "Column 3"],
    ),
    "a record of details": ("lat,lon,height,zone\n52.5,13.4,38,GMT\n\na,b,c\n" + body("{0},{1},{2}"), "a b c"),
    "units lined up, one blank": (
        f"Values:\n{aligned('Index', 'a', 'b', 'c')}\n{aligned('', '[s]', '[°C]', '[mW]')}\n"
        + body("{n:10}{0:10}{1:10}{2:10}")
        + "Results:\n  Onset  70.2 °C\n  Peak   75.1 °C\n",
        "a b c",
    ),
    "units after names, with spaces": ("t (s) F (N) d (mm)\n" + body("{0} {1} {2}"), ["t (s)", "F (N)", "d (mm)"]),
    "one name for date and time": ("when a b c\n" + body("2024-05-{n:02} 08:00:00 {0} {1} {2}"), "a b c"),
    "prose above bare numbers": (
        "Measured on the big rig in May\n" + body("{0} {1} {2}"),
        ["Column 1", "Column 2", "Column 3"],
    ),
    "a title in a column of its own": ("Table 1,,,\n,a,b,c\n" + body(",{0},{1},{2}"), "a b c"),
}


@pytest.mark.parametrize(("text", "names"), FILES.values(), ids=FILES)
def test_the_readings_come_back_under_their_names(text, names):
    table = read_text(text)
    columns = [table[name].values.tolist() for name in (names.split() if isinstance(names, str) else names)]
    assert [list(row) for row in zip(*columns, strict=True)] == READINGS


def offered(text):
    with pytest.raises(AmbiguousFile) as raised:
        read_text(text)
    tables = [read_text(text, choice.options) for choice in raised.value.choices]
    return [(table.rows, len(table.columns)) for table in tables]


def test_the_blocks_of_an_instrument_are_offered_each_whole():
    other = "EOC\tQUANT\t-0.3\tOpen\nSWEEP\tTABLE\n\tf\tZ\n\tHz\tohm\n" + body("\t{0}\t{1}", READINGS[:8])
    assert offered("TITLE\tLABEL\tRun\tName\n" + CURVE + other) == [(12, 4), (8, 2)]
    assert offered(f"{SEGMENT}a\tb\tc\n{TABS}" * 2) == [(12, 3), (12, 3), (24, 3)]
    assert offered("a,b\n" + body("{0},{1}") + "u,v,w\n" + body("{0},{1},{2}")) == [(12, 2), (12, 3)]


def test_tables_side_by_side_are_one_only_if_their_rows_agree():
    assert len(read_text("a,b,,u,v\n" + body("{0},{1},,{2},{0}")).columns) == 4
    shorter = "a,b,,u,v\n" + body("{0},{1},,{2},{0}", READINGS[:9]) + body("{0},{1},,,", READINGS[9:])
    assert offered(shorter) == [(12, 2), (9, 2), (12, 4)]
    assert len(read_text(shorter, expected={"a": "number", "v": "number"}).columns) == 4


def test_a_file_that_now_raises_a_question_is_read_again_as_it_was(tmp_path):
    (tmp_path / "a.csv").write_text("a,b,,n,v\n" + body("{0},{1},,{n},{2}"))
    earlier = read_table(tmp_path / "a.csv", ReadOptions(range="A:"))
    assert read_again(tmp_path / "a.csv", ReadOptions(), earlier).names == ("a", "b", "n", "v")


def test_two_separators_that_fit_equally_are_a_question():
    assert offered("a;b,c\nred;big,old\nblue;small,new\nred;small,old\n") == [(3, 2), (3, 2)]
    assert sorted(offered("Counts\nRun 4\n" + "".join(f"{400 + row},{row * 7}\n" for row in range(9)))) == [
        (9, 1),
        (9, 2),
    ]
    assert read_text("Counts\nchannel,n\n" + "".join(f"{row},{row * 7}\n" for row in range(9))).names == (
        "channel",
        "n",
    )


def test_a_blank_among_aligned_columns_keeps_its_place():
    table = read_text("\n".join(aligned(*row) for row in ["abc", (1.5, 2, 3), (4, "", 6.5), (7, 8, 9), ("", 2, 1)]))
    assert [[column.text(row) for column in table.columns] for row in (1, 3)] == [["4", "", "6.5"], ["", "2", "1"]]


def test_words_for_failed_readings_do_not_cut_the_table():
    table = read_text("a,b\n1.5,2\n" + "Bad,Bad\n" * 9 + "Bad,3\n" + body("{0},{1}") + "Bad,Bad\n")
    assert (table.names, table.rows) == (("a", "b"), 24)
    assert read_text("n,wave\n" + body("{n},{0}\n{n},MM\n{n},MM"))["wave"].known.tolist() == [r[0] for r in READINGS]


@pytest.mark.parametrize("last", ["R1,6,12.5\nR2,9.8,19.5\n", "Total,7,3\n", "Mean,99,1\n"])
def test_a_row_that_is_only_named_like_a_statistic_stays(last):
    text = "run,a,y\n" + body("{n},{0},{1}") + last
    table = read_text(text)
    assert table.rows == 12 + last.count("\n") and "A14" in str(table.notes[0])
    assert read_text(text, ReadOptions(totals="skip")).rows == 12


@pytest.mark.parametrize(("label", "divisor"), [("Total", 1), ("Mean", 12), ("Yhteensä", 1), ("Promedio", 12)])
def test_a_true_statistic_is_left_out_in_any_language_unless_it_is_kept(label, divisor):
    results = ",".join(f"{sum(column) / divisor:.2f}" for column in zip(*READINGS, strict=True))
    text = "run,a,b,y\n" + body("{n},{0},{1},{2}") + f"{label},{results}\n"
    assert (read_text(text).rows, read_text(text, ReadOptions(totals="keep")).rows) == (12, 13)


@pytest.mark.parametrize(
    ("last", "name"),
    [("#", "Column 1"), ("# -----", "Column 1"), ("# as the manual says.", "Column 1"), ("Counts", "Counts")],
)
def test_the_end_of_a_comment_does_not_name_a_single_column(last, name):
    table = read_text(f"# A spectrum, simulated\n# taken in air\n{last}\n" + body("{0}"))
    assert (table.names, table.rows) == ((name,), 12)
