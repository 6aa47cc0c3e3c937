"""Which rows and columns lie under which, and which add up which."""
