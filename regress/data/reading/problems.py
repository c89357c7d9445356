"""The two ways in which reading stops short."""

from regress.data.months import month_number
from regress.data.reading.cells import NO_VALUE, is_text
from regress.data.reading.cells.rows import Row, count_values
from regress.data.typed import quoted
from regress.errors import UserError

UNCALCULATED = (
    "A column holds formulas with no stored values. "
    "Open the workbook in a spreadsheet program, and save it again."
)


class ReadError(UserError):
    """The input cannot be used. The message names the cause, in one line for the user.

    `option` is the field of Options that may put it right.
    """

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class Ambiguity(ReadError):
    """The input can be read in more than one way.

    `answers` has the values of `option` that settle it, and what each means.
    """

    def __init__(self, message: str, option: str, **answers: str) -> None:
        super().__init__(message, option)
        self.answers = answers


def no_table(rows: list[Row]) -> ReadError:
    """Why these rows do not have two columns of numbers."""
    if any(NO_VALUE in row for row in rows):
        return ReadError(UNCALCULATED)
    if not (rows := list(filter(count_values, rows))):
        return ReadError("There are no rows of numbers. A line needs two columns of them: x and y.")
    why = ""
    for cell in filter(is_text, rows[len(rows) // 2]):
        if month_number(cell):
            why = f" {quoted(cell)} is a month: add its year, or use the month’s number."
        elif any(map(str.isdigit, cell)):
            why = f" {quoted(cell)} is not read as a number or a whole date."
    return ReadError(f"Only one column holds numbers. A line needs two: x and y.{why}")
