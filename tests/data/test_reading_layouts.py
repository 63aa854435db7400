"""Untidy text files give the table that their author meant."""

import pytest

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_text
from bpdesk.data.writing import as_tsv

HEADER = "mix,temp,count,y"
ROWS = ["A,1.5,12,-3.25", "B,2.25,34,4.5", "A,3.5,150,12.5", "C,4.75,7,0.5", "B,2,9,1.75", "C,6.5,21,8"]
BODY = "\n".join(ROWS)
CLEAN = f"{HEADER}\n{BODY}\n"


def read(text, expected=None, **options):
    return as_tsv(read_text(text, ReadOptions(**options), expected)).replace("\t", ",")


def each_line(change):
    return "\n".join(map(change, CLEAN.splitlines()))


def inside(line):
    return "\n".join([HEADER, *ROWS[:3], line, *ROWS[3:]])


SAME_TABLE = {
    "semicolons": (CLEAN.replace(",", ";"), None),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), ("number_spelling", "B2")),
    "tabs and decimal commas": (CLEAN.replace(",", "\t").replace(".", ","), ("number_spelling", "B2")),
    "spaces and decimal commas": (CLEAN.replace(",", " ").replace(".", ","), ("number_spelling", "B2")),
    "bars": (CLEAN.replace(",", "|"), None),
    "chinese commas": (CLEAN.replace(",", "，"), None),
    "aligned": (each_line(lambda line: "".join(cell.rjust(8) for cell in line.split(","))), None),
    "padded": (CLEAN.replace(",", " , "), None),
    "quoted": (each_line(lambda line: '"' + line.replace(",", '", "') + '"'), None),
    "old mac": (CLEAN.replace("\n", "\r"), None),
    "doubled line ends": (CLEAN.replace("\n", "\r\r\n"), ("empty_rows", "A2")),
    "excel hint": ("sep=;\n" + CLEAN.replace(",", ";"), None),
    "comment header": ("# " + CLEAN.replace(",", " "), None),
    "comment header with commas": ("# " + CLEAN, None),
    "trailing separators": (each_line(lambda line: line + ",,") + "\n,,,,,\n,,,,,", None),
    "offset": ("\n\n" + each_line(lambda line: ",," + line), None),
    "title": ("Kiln trials; May, 2024\n" + CLEAN, ("title_rows", "A1")),
    "title and gap": ("Kiln trials,,,\n,,,\n" + CLEAN, ("", "A1")),
    "export details": ("Device,K-7\nRate,100\nGain,2.5\nDate,2024-01-02\nRuns,6\nLoad,3\n\n" + CLEAN, ("", "A1")),
    "details with no gap": ("Device,K-7\nRate,100\nGain,2.5\n" + CLEAN, ("title_rows", "A1")),
    "code fence": (f"```csv\n{CLEAN}```", ("note_rows", "A9")),
    "units": (f"{HEADER}\n,°C,pcs,MPa\n{BODY}", ("units_row", "A2:D2")),
    "bracketed units": (f"{HEADER}\n[-],[K],[-],[kg/m3]\n{BODY}", ("units_row", "A2:D2")),
    "no units": (f"{HEADER}\n,-,-,-\n{BODY}", ("units_row", "A2:D2")),
    "one unit": (f"{HEADER}\n,,,MPa\n{BODY}", ("units_row", "A2:D2")),
    "groups": (f"Inputs,,,Output\n{CLEAN}", ("", "A1")),
    "repeated groups": (f"Inputs,Inputs,Inputs,Output\n{CLEAN}", ("", "A1")),
    "descriptions": (f"{HEADER}\n配方,温度,次数,强度\n{BODY}", ("extra_header", "A2:D2")),
    "empty row": (inside(""), ("empty_rows", "A5")),
    "empty column": (each_line(lambda line: ",,".join(line.rsplit(",", 1))), ("empty_columns", "D2")),
    "note inside": (inside("Furnace relined here"), ("note_rows", "A5")),
    "header again": (inside(HEADER), ("header_repeated", "A5")),
    "header again after a gap": (inside("\n" + HEADER), ("header_repeated", "A6")),
    "subtotal": (inside("Subtotal,7.25,196,13.75"), ("total_rows", "A5")),
    "total": (CLEAN + "Total,20.5,233,24", ("total_rows", "A8")),
    "total in chinese": (CLEAN + "合 计,,233,", ("total_rows", "A8")),
    "bare total": (CLEAN + ",20.5,233,24", ("total_rows", "B8")),
    "statistics": (CLEAN + "\nMean,3.42,38.8,4\nMax,6.5,150,12.5\nSource: lab book", ("total_rows", "A9")),
    "footnote": (CLEAN + "\nMeasured by Li, checked by Wang", ("", "A9")),
    "signatures": (CLEAN + "Made by:,Li,Checked by:,Wang", ("note_rows", "A8")),
    "a score": (CLEAN + ",,RMSE,0.3", ("note_rows", "C8")),
    "a stray number": (CLEAN + "\n,,,0.3", ("note_rows", "D9")),
    "a heading inside": (inside("Series II,,,"), ("note_rows", "A5")),
    "numbered columns": (f"{HEADER}\n(1),(2),(3),(4)\n{BODY}", ("extra_header", "A2:D2")),
    "many comments": ("".join(f"# setting {row}: on, off\n" for row in range(400)) + CLEAN, ("", "A1")),
    "lines in one cell": (each_line(lambda line: f'"{line}"'), ("split_cells", "A1:A7")),
    "tabs that line up": (CLEAN.replace(",", "\t").replace("2\t9", "2\t\t9"), None),
    "note at the side": (
        each_line(lambda line: line + (",,redo" if line == ROWS[1] else ",,")),
        ("outside_table", "F3"),
    ),
    "scratch below": (CLEAN + "\n,,,,,1,2\n,,,,,3,4", ("outside_table", "F9:G10")),
}


@pytest.mark.parametrize(("text", "note"), SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_however_it_is_saved(text, note):
    assert read(text) == CLEAN
    notes = read_text(text).notes
    if note is None:
        assert not notes
    else:
        assert any(note[0] in each.code and note[1] in str(each) for each in notes), list(map(str, notes))


AS_WRITTEN = {
    "one row": "a,b,c\n1,2,3\n",
    "one column": "y\n1.5\n2\n3\n",
    "one column of words": "city\nNew York\nLos Angeles\nOslo\n",
    "one column of moments": "when\n2024-01-31 08:00:00\n2024-01-31 09:00:00\n",
    "all text": "colour,size\nred,big\nblue,small\nred,small\n",
    "one row of text": "colour,size\nred,big\n",
    "an empty target": "a,b,y\n1,2,\n3,4,\n",
    "rows to predict": "a,b,y\n1,2,3\n4,5,6\n7,8,9\n3,4,\n5,1,\n",
    "text in the first row": "mix,a,y\nA,<0.01,<0.5\nB,1,2\nC,3,4\nD,5,6\nE,2,2\n",
    "a failed first run": "mix,kind,y\nA,wet,broke\nB,wet,2\nC,dry,4\nD,dry,6\n",
    "gaps in the first row": "a,b,c,d,y\n1,,,,\n1,2,3,4,5\n2,3,4,5,7\n3,1,4,1,5\n",
    "levels named like statistics": "load,x,y\nmin,1,2\nmax,3,4\nmin,2,2\nmax,3,4\n",
    "a person named max": "name,x,y\nAnn,1,9\nBo,3,4\nCy,2,7\nMax,2,1\n",
    "a level named total": "kind,x,y\nTotal,1,2\nPart,3,4\nTotal,2,5\nPart,3,1\nTotal,7,4\n",
    "truth table": "a,b,y\n0,0,0\n0,1,1\n1,0,0\n0,0,0\n1,1,1\n",
    "doubling": "a,b,y\n1,2,3\n1,2,3\n2,4,6\n4,8,12\n9,16,20\n",
    "elements as names": "Na,K,C,N\n1,2,3,4\n5,6,7,9\n",
    "ages as names": "7d,14d,28d\n1,2,3\n4,5,7\n",
    "wavelengths": "sample,400,402,404,406,y\nA,0.1,0.3,0.2,0.5,7\nB,0.2,0.1,0.4,0.3,8\n",
    "years": "region,2019,2020,2021\nN,5,3,8\nS,2,9,4\nE,1,7,3\n",
    "frame numbers": "0,1,2\n0.5,0.25,3.5\n1.5,2.5,0.5\n",
    "one number as a name": "x,28,y\n1,2,3\n4,5,7\n2,2,2\n",
    "months as names": "site,2024-01-01,2024-02-01\nN,5,3\nS,2,9\n",
    "none is a level": "additive,y\nNone,1\nNa,2\n-,3\nMgO,4\n",
    "a failed last run": "mix,a,b,y\nA,1,2,3\nB,2,1,4\nC,5,5,1\nD,3,3,2\nE,4,1,broke\n",
    "a label that waits for its values": "run,x,y\nS1,1,2\nS2,3,4\nS3,,\n",
    "hashes as labels": "run,x,y\n#1,1,2\n#2,3,\n#3,5,6\n",
    "semicolons in a text": 'tags,x,y\n"a;b",1,2\n"c;d",3,4\n',
}


@pytest.mark.parametrize("text", AS_WRITTEN.values(), ids=AS_WRITTEN)
def test_a_tidy_file_is_not_tampered_with(text):
    assert read(text) == text


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("1,2,3\n4,5,6\n", "Column 1,Column 2,Column 3\n1,2,3\n4,5,6\n"),
        ("5.1,3,rose\n4.9,2,iris\n", "Column 1,Column 2,Column 3\n5.1,3,rose\n4.9,2,iris\n"),
        ("a,x\nb,x\na,y\nb,y\n", "Column 1,Column 2\na,x\nb,x\na,y\nb,y\n"),
        ("x,x,,x (2)\n1,2,3,4\n", "x,x (3),Column 3,x (2)\n1,2,3,4\n"),
        ("y\n1,5\n2,25\n3\n", "y\n1.5\n2.25\n3\n"),
        (",North,,South,\nt,in,out,in,out\n1,2,3,4,5\n", "t,North in,North out,South in,South out\n1,2,3,4,5\n"),
        ("Cement,Strength,\n,7d,28d\n1,2,3\n4,5,6\n", "Cement,Strength 7d,Strength 28d\n1,2,3\n4,5,6\n"),
        ("p,p\nMPa,psi\n1,145\n2,290\n", "p (MPa),p (psi)\n1,145\n2,290\n"),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n"3" 1 1\n', "Column 1,x,y\n1,5,6\n2,7,8\n3,1,1\n"),
        ("Flow rate   Oil temp\n1.5         20\n2.5         30\n", "Flow rate,Oil temp\n1.5,20\n2.5,30\n"),
        ("a,b,y\n1,2,3\n4,5,6\n7,8\n", "a,b,y\n1,2,3\n4,5,6\n7,8,\n"),
        ("a,b,why\n1,2\n4,5,redone\n7,8\n", "a,b,why\n1,2,\n4,5,redone\n7,8,\n"),
        ("Rate,100\nGain,5\nt,y\n0,1\n1,3\n2,4\n3,9\n", "t,y\n0,1\n1,3\n2,4\n3,9\n"),
        ("x,y\n1,2\n2,3\nend of run\n", "x,y\n1,2\n2,3\n"),
        ("a,b,y\n1,20,5\n2,10,6\n3,30,7\n4,15,2\n10,75,20\n", "a,b,y\n1,20,5\n2,10,6\n3,30,7\n4,15,2\n"),
        (
            "n,a,y\n1,1,5\n2,1,7\n3,2,6\n4,2,9\nK1,12,\nK2,15,\nR,1.5,\nBest,A2,\n",
            "n,a,y\n1,1,5\n2,1,7\n3,2,6\n4,2,9\n",
        ),
        ("n,y\nmax,7\n1,5\n2,7\n3,6\n", "n,y\n1,5\n2,7\n3,6\n"),
        ("Cement,Day,\n,7,28\n1,2,3\n4,5,6\n", "Cement,Day 7,Day 28\n1,2,3\n4,5,6\n"),
        ("2 4\n1 5 3 4;\n4 5 6 1;\n", "Column 1,Column 2,Column 3,Column 4\n1,5,3,4\n4,5,6,1\n"),
        ("a,,,,y\n1,5,3,4,2\n4,5,6,1,2\n", "a,Column 2,Column 3,Column 4,y\n1,5,3,4,2\n4,5,6,1,2\n"),
        ("<1,2,1\n4,5,6\n3,1,2\n", "Column 1,Column 2,Column 3\n<1,2,1\n4,5,6\n3,1,2\n"),
        ('"\t=a","\t=b"\n"\t=c","\t=d"\n', '",=a",",=b"\n",=c",",=d"\n'),
        ("| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 5 |\n", "a,b\n1,2\n3,5\n"),
        ("a  b\n-  ---\n1  2\n3  5\n", "a,b\n1,2\n3,5\n"),
        (
            "year,1990,1991,1992,1993,1994\npeople,20,22,25,27,29\ncars,0.6,0.7,0.8,0.9,1\n",
            "year,people,cars\n1990,20,0.6\n1991,22,0.7\n1992,25,0.8\n1993,27,0.9\n1994,29,1\n",
        ),
    ],
)
def test_the_layout_is_found(text, table):
    assert read(text) == table


def choices(text):
    with pytest.raises(AmbiguousFile) as raised:
        read_text(text)
    return raised.value, [read_text(text, choice.options) for choice in raised.value.choices]


def test_stacked_tables_are_offered_one_by_one_and_joined():
    error, tables = choices(f"Training\n{CLEAN}\nTest\n{HEADER}\n{ROWS[0]}\n{ROWS[1]}\n")
    assert [table.rows for table in tables] == [6, 2, 8]
    assert "--range A2:D8" in str(error)


def test_tables_side_by_side_are_offered():
    _, tables = choices(each_line(lambda line: f"{line},,{line}"))
    assert [as_tsv(table).replace("\t", ",") for table in tables] == [CLEAN, CLEAN, CLEAN + CLEAN.partition("\n")[2]]


@pytest.mark.parametrize("row", ["A,1,5,12,3", "A,12,3"])
def test_a_ragged_row_is_named(row):
    error, (filled, skipped) = choices(inside(row))
    assert "Row 5 has" in str(error) and "--ragged skip" in str(error)
    assert (filled.rows, skipped.rows) == (7, 6)


def test_unquoted_decimal_commas_do_not_pass_for_more_columns():
    with pytest.raises(AmbiguousFile, match="decimal comma"):
        read_text("a,b\n1,5,2,5\n2,5,3,1\n")


def test_the_options_overrule_what_is_found():
    assert read(CLEAN, range="B1:C3") == "temp,count\n1.5,12\n2.25,34\n"
    assert read(CLEAN, range="$B$2:C3") == "Column 1,Column 2\n1.5,12\n2.25,34\n"
    assert read("1,2\n3,4\n", header=1) == "1,2\n3,4\n"
    assert read("a,b\nc,d\n", header=0) == "Column 1,Column 2\na,b\nc,d\n"
    assert read("a,1,2\nb,3,4\n", orientation="columns") == "a,b\n1,3\n2,4\n"
    assert read("a:b\n1:2\n", separator=":") == "a,b\n1,2\n"


def test_a_models_columns_settle_the_header_and_the_kinds():
    assert (
        read("Order 7,Li\nColour,Size\nred,big\n", {"colour": "category", "size": "category"})
        == "Colour,Size\nred,big\n"
    )
    assert read("1,2\n3,4\n", {"1": "number", "2": "number"}) == "1,2\n3,4\n"
    assert read("1,2\n3,4\n", {"a": "number", "b": "number"}) == "a,b\n1,2\n3,4\n"
    assert read("a,1\nb,2\n", {"a": "number", "b": "number"}) == "a,b\n1,2\n"
    table = read_text("grade,x,when\n1,<0.01,01/02/2024\n", expected={"grade": "category", "x": "number"})
    assert (table["grade"].levels, table["x"].unread, table["when"].text(0)) == (("1",), {0: "<0.01"}, "01/02/2024")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n\n", {}, "empty"),
        ("a,b,c\n", {}, "no rows"),
        ('a,b\n1,"2\n3,4\n', {}, "Row 2 has a quotation mark"),
        ("<html><table><tr><td>1</td></tr></table>", {}, "web page"),
        (CLEAN, {"range": "1A"}, "not a range"),
        (CLEAN, {"range": "X1:Z9"}, "X1:Z9 is empty"),
        (CLEAN, {"separator": "ab"}, "one character"),
        (CLEAN, {"encoding": "klingon"}, "klingon"),
        (CLEAN, {"header": 99}, "no rows"),
        ("," * 20_000 + "1\n", {}, "limits are"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_cause(text, options, cause):
    with pytest.raises(BpdeskError, match=cause):
        read(text, **options)


def test_a_header_that_comes_again_in_another_order_starts_another_table():
    rows = "".join(f"M{row},{row},{row % 3},{row}.5\n" for row in range(6))
    with pytest.raises(AmbiguousFile, match="2 tables"):
        read_text(f"mix,oil,resin,5℃ strength\n{rows}mix,resin,oil,5℃ strength\n{rows}")
