"""Hidden rows and columns, and formulas that were never calculated."""

import pytest
import xlsxwriter

from bpdesk.data.reading import AmbiguousFile, ReadOptions, read_table


def workbook(folder, result=lambda a, b: a * b, finish=lambda sheet: None):
    """Rows 3 to 12, from column B."""
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["a", "b", "y"])
        for a in range(10):
            sheet.write_row(a + 2, 1, [a, a * 3 % 7])
            sheet.write_formula(a + 2, 3, f"=B{a + 3}*C{a + 3}", None, result(a, a * 3 % 7))
        finish(sheet)
    return folder / "book.xlsx"


def test_hidden_rows_and_columns_are_named_and_can_be_left_out(tmp_path):
    def hide(sheet):
        for row in (3, 7, 30):
            sheet.set_row(row, options={"hidden": True})
        sheet.set_column("C:C", options={"hidden": True})

    path = workbook(tmp_path, finish=hide)
    table = read_table(path)
    assert (table.rows, table.names) == (10, ("a", "b", "y"))
    assert str(
        table.notes[0]
    ) == "2 rows that are hidden or filtered out in the workbook were read too, starting at B4, B8." and str(
        table.notes[1]
    ).endswith(": b.")
    table = read_table(path, ReadOptions(hidden_rows="skip", hidden_columns="skip"))
    assert (table.names, table["a"].values.tolist()) == (("a", "y"), [0, 2, 3, 4, 6, 7, 8, 9])
    assert str(table.address("y", 1)) == "D5"


@pytest.mark.parametrize("saved", ["", 0])
def test_formulas_without_results_stop_the_reading(tmp_path, saved):
    path = workbook(tmp_path, lambda a, b: saved)
    with pytest.raises(AmbiguousFile, match=r"D3:D12 were never calculated.*save it") as raised:
        read_table(path)
    assert read_table(path, raised.value.choices[0].options)["y"].missing == 10
    assert read_table(path, expected={"a": "number", "b": "number"}).rows == 10
    assert read_table(path, ReadOptions(uncalculated="keep"))["y"].missing == (10 if saved == "" else 0)


def test_a_calculated_zero_is_a_result(tmp_path):
    table = read_table(workbook(tmp_path))
    assert table["y"].values[:2].tolist() == [0, 3] and not table.notes


def test_an_uncalculated_total_is_no_sample(tmp_path):
    def finish(sheet):
        sheet.write_column("D3", range(10))
        sheet.write_row("B13", ["Total", "=SUM(C3:C12)", "=SUM(D3:D12)"])

    assert read_table(workbook(tmp_path, finish=finish)).rows == 10


def struck_workbook(folder, cells):
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        sheet, strike = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row("B1", ["mix", "a", "b", "y"])
        for row in range(1, 11):
            for place, value in enumerate([f"M{row}", row, row * 3 % 7, row / 2]):
                sheet.write(row, place + 1, value, strike if (row, place) in cells else None)
    return folder / "book.xlsx"


def test_what_is_struck_through_is_left_out(tmp_path):
    path = struck_workbook(tmp_path, {(2, 0), (5, 1), (5, 2), (5, 3), (7, 3)})
    table = read_table(path)
    assert table["a"].values.tolist() == [1, 3, 4, 6, 7, 8, 9, 10]
    assert [table["y"].text(row) for row in (3, 4, 5)] == ["3", "", "4"]
    assert [str(note) for note in table.notes] == [
        "2 rows that are struck through were left out, starting at B3, B6.",
        "Cells that are struck through were taken as empty: E8 “3.5”.",
    ]
    assert read_table(path, ReadOptions(struck="keep"))["y"].known.tolist() == [row / 2 for row in range(1, 11)]


def test_rows_that_are_mostly_struck_through_were_ticked_off(tmp_path):
    path = struck_workbook(tmp_path, {(row, place) for row in range(1, 8) for place in range(4)})
    table = read_table(path)
    assert len(table["y"].known) == 10 and table.notes[0].key == "struck.kept"
    assert read_table(path, ReadOptions(struck="skip"))["a"].values.tolist() == [8, 9, 10]
