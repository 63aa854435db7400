' What people do to the sheet "Many cases", by the commands that LibreOffice's menus run. After each, a copy is saved.
Dim book, frame, sheet, folder

Sub Main(path)
    folder = ConvertToURL(path) & "/"
    names = Array("sort", "sort_by_result", "sort_inputs_only", "sort_results_only", "sort_updating_references", _
        "cut_inputs", "cut_cell", "cut_rows", "insert_row", "insert_cells", "delete_rows", "delete_first", _
        "delete_cells", "delete_title", "insert_column", "delete_working", "fill_down", "fill_down_both", "calculator")
    For Each edit In names
        book = StarDesktop.loadComponentFromURL(folder & "cases.xlsx", "_blank", 0, Array())
        frame = book.CurrentController.Frame
        Visit(1)
        book.calculateAll()
        Apply(edit)
        book.storeToURL(folder & edit & ".xlsx", Array(Named("FilterName", "Calc MS Excel 2007 XML")))
        book.close(True)
    Next
    StarDesktop.terminate()
End Sub

Sub Apply(edit)
    Select Case edit
    Case "sort": Run("A5", "SortDescending")
    Case "sort_by_result": Run("C5", "SortAscending")
    Case "sort_inputs_only": SortRange("A4:B9")
    Case "sort_results_only": SortRange("C4:G9")
    Case "sort_updating_references": UpdateReferencesOnSort(True): SortRange("A4:G9"): UpdateReferencesOnSort(False)
    Case "cut_inputs": Move("A4:B5", "A8:B9")
    Case "cut_cell": Move("A4", "A6")
    Case "cut_rows": Move("A4:XFD5", "A11:XFD12")
    Case "insert_row": Run("A6", "InsertRowsBefore"): Copy("A4:G4", "A6")
    Case "insert_cells": sheet.insertCells(Cells("A5:B6").RangeAddress, com.sun.star.sheet.CellInsertMode.DOWN)
    Case "delete_rows": Run("A5:A6", "DeleteRows")
    Case "delete_first": Run("A4", "DeleteRows")
    Case "delete_cells": sheet.removeRange(Cells("A5:B5").RangeAddress, com.sun.star.sheet.CellDeleteMode.UP)
    Case "delete_title": Run("A1:A2", "DeleteRows")
    Case "insert_column": Run("B4", "InsertColumnsBefore")
    Case "delete_working": Visit(2): Run("A6:A7", "DeleteRows")
    Case "fill_down": Run("A13:G15", "FillDown"): Copy("A5:B6", "A14")
    Case "fill_down_both": Run("A13:G15", "FillDown"): Copy("A5:B6", "A14"): Visit(2): Run("A14:AMJ16", "FillDown")
    Case "calculator": Visit(0): Move("C9", "C10"): Cells("C9").Value = 0.25
    End Select
End Sub

Sub Visit(number)
    sheet = book.Sheets.getByIndex(number)
    book.CurrentController.setActiveSheet(sheet)
End Sub

Function Cells(address)
    Cells = sheet.getCellRangeByName(address)
End Function

Function Named(key, value)
    Dim pair As New com.sun.star.beans.PropertyValue
    pair.Name = key
    pair.Value = value
    Named = pair
End Function

Sub Run(address, command)
    helper = createUnoService("com.sun.star.frame.DispatchHelper")
    helper.executeDispatch(frame, ".uno:GoToCell", "", 0, Array(Named("ToPoint", address)))
    helper.executeDispatch(frame, ".uno:" & command, "", 0, Array())
End Sub

' As cut and paste does, this takes along the references to the cells.
Sub Move(source, target)
    sheet.moveRange(Cells(target).getCellByPosition(0, 0).CellAddress, Cells(source).RangeAddress)
End Sub

Sub Copy(source, target)
    sheet.copyRange(Cells(target).CellAddress, Cells(source).RangeAddress)
End Sub

Sub SortRange(address)
    Dim keys(0) As New com.sun.star.table.TableSortField
    keys(0).IsAscending = False
    Cells(address).sort(Array(Named("SortFields", keys()), Named("ContainsHeader", False)))
End Sub

Sub UpdateReferencesOnSort(wanted)
    provider = createUnoService("com.sun.star.configuration.ConfigurationProvider")
    node = Array(Named("nodepath", "/org.openoffice.Office.Calc/Input"))
    options = provider.createInstanceWithArguments("com.sun.star.configuration.ConfigurationUpdateAccess", node)
    options.UpdateReferenceOnSort = wanted
    options.commitChanges()
End Sub
