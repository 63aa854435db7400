"""A model that stands alone: as a workbook, an equation or a program."""
