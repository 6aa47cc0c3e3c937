"""Small PDFs, written by hand. Places are in points from the top left of an A4 page."""

HEIGHT = 842
LETTER = 6  # the width of each, in Courier of 10 points


def text(x, y, words, bold=False, right=False, size=10):
    x -= len(words) * LETTER * size / 10 if right else 0
    words = words.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{'B' if bold else 'R'} {size} Tf {x} {HEIGHT - y} Td ({words}) Tj ET\n"


def line(left, top, right, bottom):
    return f"{left} {HEIGHT - top} m {right} {HEIGHT - bottom} l S\n"


def frame(left, top, right, bottom, paint="S"):
    return f"{left} {HEIGHT - bottom} {right - left} {bottom - top} re {paint}\n"


def rows(table, xs, top=100, pitch=16, bold_first=False, align="top"):
    """Drawn cell by cell; a bar breaks a cell's line. A negative x is a column's right edge."""
    drawn = ""
    for at, row in enumerate(table):
        cells = [cell.split("|") for cell in row]
        tallest = max(map(len, cells))
        for x, lines in zip(xs, cells, strict=False):
            drop = (tallest - len(lines)) * {"top": 0, "middle": 6, "bottom": 12}[align]
            for down, words in enumerate(lines):
                y = top + drop + 12 * down
                drawn += text(abs(x), y, words, bold_first and not at, x < 0) if words else ""
        top += pitch + 12 * (tallest - 1)
    return drawn


def boxed(cells, left=50, top=100, width=100, height=20):
    """A frame around each (row, column, rowspan, colspan, text)."""
    drawn = ""
    for row, column, rowspan, colspan, words in cells:
        x, y = left + column * width, top + row * height
        drawn += frame(x, y, x + colspan * width, y + rowspan * height)
        drawn += text(x + 4, y + 14, words) if words else ""
    return drawn


def picture():
    return "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


def pdf(*pages, trailer="", catalog="", of_page="", more=(), resources=""):
    """`more` objects are numbered from 3 + 2 * pages."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>".format
    fonts = f"/Resources<</Font<</R {font('Courier')}/B {font('Courier-Bold')}>>{resources}>>"
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [f"<</Type/Catalog/Pages 2 0 R{catalog}>>"]
    objects.append(f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>")
    for page in pages:
        box = f"/MediaBox[0 0 595 {HEIGHT}]{of_page}"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}{fonts}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    objects += more
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, one in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{one}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n"
    return (body + index + end + "%%EOF\n").encode("cp1252")
