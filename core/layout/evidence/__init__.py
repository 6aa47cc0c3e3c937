"""What a cell or a row looks like."""
