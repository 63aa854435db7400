"""One small writer for each format but the workbook."""
