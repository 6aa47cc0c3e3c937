"""The labelled values around a table, such as the number and the date of an invoice."""
