"""The sample files, and the jobs that they show."""

from pathlib import Path
from typing import NamedTuple

from .opening import Upload

FOLDER = Path(__file__).parents[2] / "sample_data"


class Sample(NamedTuple):
    title: str
    pattern: str  # of the names of its files, which are opened together
    job: str = ""  # the guide's job that it is the sample for; the first page leads with these
    shows: str = ""

    def uploads(self) -> list[Upload]:
        return [Upload(file.name, file.read_bytes()) for file in sorted(FOLDER.glob(self.pattern))]


SAMPLES = (
    Sample(
        "Regional sales", "regional_sales.xlsx",
        "A report for a pivot table", "One long list that adds up",
    ),
    Sample(
        "Monthly sales", "sales_2024_*.xlsx",
        "Months in one table", "A file a month, columns changing",
    ),
    Sample(
        "Invoices", "invoice_*.xlsx",
        "Invoices", "Every line, with number and date",
    ),
    Sample(
        "Sales to unmerge", "regional_sales.xlsx",
        "Only unmerge", "Your workbook back: see Other formats",
    ),
    Sample("Club budget", "club_budget.xlsx"),
    Sample("Moons of Uranus", "moons_of_uranus.html"),
    Sample("League table", "league_table.html"),
    Sample("Bank statement", "bank_statement.csv"),
    Sample("Seed prices", "seed_prices.html"),
    Sample("Shift roster", "shift_roster_japanese.xlsx"),
    Sample("Library loans", "library_loans.csv"),
    Sample("Orders in pairs of columns", "farm_shop_orders.csv"),
    Sample("Lists in cells", "choir_members.csv"),
    Sample("Two lines a record", "tool_register.html"),
    Sample("Statement (PDF)", "garden_statement.pdf"),
    Sample("Timetable (Word)", "course_timetable.docx"),
    Sample("Stock report (text)", "stock_report.txt"),
)  # fmt: skip
