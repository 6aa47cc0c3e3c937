"""Steps that change a table's shape. Each is off until a person asks for it."""
