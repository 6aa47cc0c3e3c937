"""PDFium's side of reading a PDF. It runs as a program, as PDFium can crash and hates threads.

It imports nothing from the rest of Unmerge, so that it starts quickly.
"""
