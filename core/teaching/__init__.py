"""Explains unmerging cell by cell, from a trace of the code that really places the cells."""
