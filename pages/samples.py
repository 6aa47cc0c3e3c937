"""The sample files, and the kind of mess that each one shows."""

from pathlib import Path
from typing import NamedTuple

from .workspace import Upload

FOLDER = Path(__file__).parent.parent / "sample_data"


class Sample(NamedTuple):
    title: str
    shows: str
    file_name: str

    def upload(self) -> Upload:
        return Upload(self.file_name, (FOLDER / self.file_name).read_bytes())


SAMPLES = (
    Sample("Moons of Uranus", "Cells merged down many rows", "moons_of_uranus.html"),
    Sample("Regional sales", "A two-row header, sections, a total", "regional_sales.xlsx"),
    Sample("League table", "Links, a title and notes in the table", "league_table.html"),
    Sample("Bank statement", "A preamble and decimal commas", "bank_statement.csv"),
    Sample("Seed prices", "One list printed in two halves", "seed_prices.html"),
    Sample("Club budget", "Several tables, some close calls", "club_budget.xlsx"),
    Sample("Shift roster", "Merged days, in Japanese", "shift_roster_japanese.xlsx"),
    Sample("Library loans", "Blanks to fill, dates read two ways", "library_loans.csv"),
)
