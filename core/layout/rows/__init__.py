"""Which of a table's rows are titles, header, data and notes."""
