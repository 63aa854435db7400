"""One report outline, written as Word, PDF or HTML."""
