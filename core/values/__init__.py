"""From a column's cells to typed values, and from typed values back to text."""
