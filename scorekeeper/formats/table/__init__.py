"""Score tables, as CSV or as a workbook."""
