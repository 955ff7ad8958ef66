"""A small table of results, for a paper or a spreadsheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from storage.formats.atomic import write_text
from storage.formats.writing import TABLE_SUFFIXES, unknown_extension, write_table

RESULT_SUFFIXES = (".md", ".tex", *TABLE_SUFFIXES)

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a line break these would be read as its options.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)


@dataclass(frozen=True)
class ResultTable:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
    # For floats in Markdown and LaTeX. Spreadsheets get them unrounded.
    decimals: int = 3

    def markdown(self) -> str:
        header, *rows = self._cells(markdown_text)
        rule = ["---:" if numeric else "---" for numeric in self._numeric_columns()]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        return "\n".join([*lines, *(["", markdown_text(self.caption)] if self.caption else []), ""])

    def latex(self) -> str:
        """Needs the booktabs package."""
        header, *rows = (" & ".join(row) + r" \\" for row in self._cells(latex_text))
        columns = "".join("r" if numeric else "l" for numeric in self._numeric_columns())
        caption = [rf"\caption{{{latex_text(self.caption)}}}"] if self.caption else []
        body = [r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        tabular = [rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}"]
        return "\n".join([r"\begin{table}", r"\centering", *caption, *tabular, r"\end{table}", ""])

    def write(self, target: Path) -> None:
        suffix = target.suffix.lower()
        if suffix not in RESULT_SUFFIXES:
            raise unknown_extension(target, RESULT_SUFFIXES)
        if suffix in TABLE_SUFFIXES:
            write_table(target, self.header, self.rows)
        else:
            write_text(target, self.markdown() if suffix == ".md" else self.latex())

    def _cells(self, escape: Callable[[str], str]) -> list[list[str]]:
        return [[escape(self._text(cell)) for cell in row] for row in (self.header, *self.rows)]

    def _text(self, cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.{self.decimals}f}"
        return "" if cell is None else str(cell)

    def _numeric_columns(self) -> list[bool]:
        return [any(isinstance(row[i], int | float) for row in self.rows) for i in range(len(self.header))]


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(text.split()))


def latex_text(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
