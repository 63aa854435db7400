"""Workbooks, encodings, long files, limits and the real files that are kept outside the project."""

import datetime
import pickle
import zipfile

import numpy as np
import pytest
import xlsxwriter

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading import AmbiguousFile, ReadOptions, limits, read_table, read_text
from bpdesk.data.writing import as_tsv

TABLE = [["x", "y"], *([row, row * row] for row in range(8))]


@pytest.fixture
def workbook(tmp_path):
    def make(sheets, finish=lambda book: None):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for index, row in enumerate(rows):
                    sheet.write_row(index, 0, row)
            finish(book)
        return path

    return make


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_chinese_reads_alike_in_every_encoding(tmp_path, encoding):
    (tmp_path / "a.csv").write_text("温度(℃),强度\n20,31.5\n40,35\n", encoding)
    assert as_tsv(read_table(tmp_path / "a.csv")) == "温度(℃)\t强度\n20\t31.5\n40\t35\n"


@pytest.mark.parametrize(
    "text",
    ["温度，强度\n20,31.5\n40,35", "温度、强度\n20、31.5\n40、35", "温度\u3000强度\n20\u3000\u300031.5\n40\u300035"],
)
def test_separators_from_a_chinese_keyboard(text):
    assert as_tsv(read_text(text)) == "温度\t强度\n20\t31.5\n40\t35\n"


def test_values_with_their_scatter_are_numbers():
    table = read_text("x,y\n1,19.2±0.3\n2,\n3,-4 ± 1.5ab")
    np.testing.assert_array_equal(table["y"].values, [19.2, np.nan, -4])
    assert "B2 “19.2±0.3”" in str(table.notes[0])


def test_a_named_encoding_is_used_or_refused(tmp_path):
    (tmp_path / "a.csv").write_text("Сила,y\n1,2\n", "cp1251")
    assert read_table(tmp_path / "a.csv", ReadOptions(encoding="cp1251")).names[0] == "Сила"
    with pytest.raises(BpdeskError, match="not utf-8 text"):
        read_table(tmp_path / "a.csv", ReadOptions(encoding="utf-8"))


def test_cells_of_every_type_keep_their_addresses(workbook):
    def finish(book):
        sheet = book.worksheets()[0]
        sheet.merge_range("C3:F3", "Trials")
        sheet.write_row("C4", ["batch", "day", "ok", "y"])
        sheet.merge_range("C5:C6", "B1")
        sheet.write_row("D5", [datetime.date(2024, 1, 31), True, 1.5])
        sheet.write_row("D6", [datetime.datetime(2024, 2, 1, 8), False])
        sheet.write_formula("F6", "=1/0", None, "#DIV/0!")
        sheet.write_row("C7", ["B2", "2024/2/2", True, "2.5"])

    table = read_table(workbook({"S": []}, finish))
    assert as_tsv(table).splitlines()[1:] == [
        "B1\t2024-01-31\tTRUE\t1.5",
        "B1\t2024-02-01 08:00:00\tFALSE\t",
        "B2\t2024-02-02\tTRUE\t2.5",
    ]
    assert str(table.address("y", 1)) == "F6"
    assert any("F6 “#DIV/0!”" in str(note) for note in table.notes)


def test_the_first_sheet_with_a_real_table_is_taken(workbook):
    prose = [["Name", "Meaning"], *([f"v{row}", f"the value {row}"] for row in range(20))]
    path = workbook(
        {"Empty": [], "About": prose, "Old": TABLE, "Data": TABLE[:7], "More": TABLE},
        lambda book: book.worksheets()[2].hide(),
    )
    table = read_table(path)
    assert table.rows == 6 and "Data" in str(table.notes[0])
    assert [read_table(path, ReadOptions(sheet=name)).rows for name in ("more", "3")] == [8, 8]
    with pytest.raises(BpdeskError, match=r"no sheet “Nope”.*About"):
        read_table(path, ReadOptions(sheet="Nope"))


def test_a_small_table_ahead_of_a_large_one_is_a_question_unless_a_model_answers_it(workbook):
    path = workbook({"Feed": [["a", "b", "c"], [1, 2, 3], [4, 5, 7]], "Runs": TABLE})
    with pytest.raises(AmbiguousFile, match="--sheet Runs") as raised:
        read_table(path)
    assert [choice.options.sheet for choice in pickle.loads(pickle.dumps(raised.value)).choices] == ["Feed", "Runs"]
    assert read_table(path, expected={"b": "number"}).rows == 2


def test_the_content_decides_the_format(workbook, tmp_path):
    assert read_table(workbook({"S": TABLE}).rename(tmp_path / "a.csv")).rows == 8
    (tmp_path / "export.xls").write_text("a\tb\n1\t2\n")
    assert read_table(tmp_path / "export.xls").names == ("a", "b")


def test_an_opendocument_sheet(tmp_path):
    cells = ['office:value-type="string" office:string-value="y"', 'office:value-type="float" office:value="2.5"']
    rows = "".join(f"<table:table-row><table:table-cell {cell}/></table:table-row>" for cell in cells)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
        )
    assert as_tsv(read_table(tmp_path / "a.ods")) == "y\n2.5\n"


def test_files_that_cannot_be_read(workbook, tmp_path):
    whole = workbook({"S": TABLE}).read_bytes()
    files = {
        "empty.csv": b"",
        "cut.xlsx": whole[:900],
        "text.xlsx": b"hello",
        "noise.csv": np.random.default_rng(0).bytes(999),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    for name, cause in {"gone.csv": "does not exist", ".": "folder", "empty.csv": "empty"}.items():
        with pytest.raises(BpdeskError, match=cause):
            read_table(tmp_path / name)
    for name in list(files)[1:]:
        with pytest.raises(BpdeskError, match=f"{name}.*damaged"):
            read_table(tmp_path / name)


def test_limits(workbook, tmp_path, monkeypatch):
    with pytest.raises(BpdeskError, match="1048576 rows and 16384 columns"):
        read_table(workbook({"S": TABLE}, lambda book: book.worksheets()[0].write("XFD1048576", 1)))
    only_formatted = workbook(
        {"S": TABLE}, lambda book: book.worksheets()[0].write_blank("XFD1048576", None, book.add_format({"bold": 1}))
    )
    assert read_table(only_formatted).rows == 8
    monkeypatch.setattr(limits, "MOST_ROWS", 100_000)
    with pytest.raises(BpdeskError, match="200000 rows"):
        read_text("1,2\n" * 200_000)
    monkeypatch.setattr(limits, "MOST_BYTES", only_formatted.stat().st_size)
    with pytest.raises(BpdeskError, match="unpacks to"):
        read_table(only_formatted)
    monkeypatch.setattr(limits, "MOST_BYTES", 10)
    with pytest.raises(BpdeskError, match="the limit is"):
        read_table(only_formatted)


def test_progress_rises_and_can_cancel(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n" + "1.25,2.5\n" * 300_000)
    seen = []
    read_table(tmp_path / "a.csv", progress=seen.append)
    assert seen == sorted(seen) and 0 < seen[0] < 0.5 < seen[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        read_table(tmp_path / "a.csv", progress=lambda fraction: 1 / 0)


@pytest.mark.parametrize(
    ("name", "shapes"),
    {
        "air_quality_semicolon_decimal_comma.csv": [(9357, 15)],
        "bst_literature_text_in_numbers.xlsx": [(242, 14)],
        "enzyme_orthogonal_design.xlsx": [(16, 8)],
        "freight_headerless.xlsx": [(8, 8)],
        "gas_furnace_cr_line_ends.csv": [(296, 2)],
        "iris_space_aligned.dat": [(150, 5)],
        "mine_ventilation_four_sheets.xlsx": [(21, 17)],
        "octane_target_second.xlsx": [(60, 403)],
        "oxides_headerless.txt": [(22, 11)],
        "power_load_two_row_header.xlsx": [(96, 11)],
        "rainfall_stacked_tables.xlsx": [(3, 13), (3, 13), (12, 14), (12, 14), (6, 13), (24, 14)],
        "refinery_five_sheets.xlsx": [(2, 10), (2, 5), (2, 5), (2, 5), (80, 355)],
        "traffic_decimal_comma_broken.csv": [(135, 19), (122, 19)],
        "water_supply_title_merged.xls": [(2557, 6)],
        "watermelon_gbk.csv": [(17, 9)],
    }.items(),
)
def test_real_files_open_in_their_true_shape_or_offer_their_tables(shared_data, name, shapes):
    path = shared_data / "wild" / name
    try:
        tables = [read_table(path)]
    except AmbiguousFile as error:
        tables = [read_table(path, choice.options) for choice in error.choices]
    assert [(table.rows, len(table.columns)) for table in tables] == shapes
