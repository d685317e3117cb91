"""Prints a Markdown table a row at a time, so that a long run shows its progress."""

Cell = str | int | float | None


class Table:
    """The first column is a label, and the rest are figures."""

    def __init__(self, *headings: str) -> None:
        self.row(*headings)
        print("|---|" + "--:|" * (len(headings) - 1), flush=True)

    def row(self, *cells: Cell) -> None:
        print("| " + " | ".join(map(show, cells)) + " |", flush=True)


def show(cell: Cell) -> str:
    if cell is None:
        return "n/a"
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}"
