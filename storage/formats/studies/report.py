"""A study's report as HTML, Markdown or LaTeX, with its figures beside it."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.evaluate.studies.items import system_label
from core.evaluate.studies.ratings import ShownText
from core.evaluate.studies.study import Study
from core.i18n import language, tr
from storage.formats.atomic import write_bytes, write_text
from storage.formats.results import ResultTable, latex_text, markdown_text
from storage.formats.studies.figures import Figure
from storage.formats.studies.templates import render

REPORT_SUFFIXES = (".html", ".md", ".tex")
# LaTeX floats do not break across pages.
ROWS_PER_LATEX_TABLE = 35

# So that a table can be pasted into a paper that pdfLaTeX compiles.
_LATEX_SYMBOLS = str.maketrans({"−": "$-$", "≥": r"$\geq$", "α": r"$\alpha$", "ρ": r"$\rho$"})
_LATEX_PREAMBLE = r"""% Compile with lualatex.
\documentclass{ltjsarticle}
\usepackage[margin=20mm]{geometry}
\usepackage{booktabs,graphicx,adjustbox,float}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\AddToHook{env/tabular/before}{\begin{adjustbox}{max width=\linewidth}}
\AddToHook{env/tabular/after}{\end{adjustbox}}
\begin{document}"""


@dataclass(frozen=True)
class Report:
    study: Study
    # By language.
    method: Sequence[tuple[str, str]]
    tables: Sequence[ResultTable]
    figures: Sequence[Figure]
    details: Sequence[ResultTable]
    # Tables of outputs, each with the text of its rows.
    notable: Sequence[tuple[ResultTable, Sequence[ShownText]]]

    @property
    def appendix(self) -> list[ResultTable]:
        return [*self.details, *(table for table, _ in self.notable)]


def write_report(target: Path, report: Report) -> list[Path]:
    # A name that needs no escaping in a Markdown link or in \includegraphics.
    stem, written = re.sub(r"[^\w-]+", "-", target.stem), [target]
    for figure in report.figures:
        for suffix, content in ((".svg", figure.svg), (".png", figure.png)):
            written.append(target.with_name(f"{stem}-{figure.name}{suffix}"))
            write_bytes(written[-1], content)
    if target.suffix.lower() == ".html":
        write_text(target, _html(report))
    else:
        parts = _markdown(report, stem) if target.suffix.lower() == ".md" else _latex(report, stem)
        write_text(target, "\n\n".join(part.strip() for part in parts) + "\n")
    return written


def _html(report: Report) -> str:
    images = [(figure.caption, base64.b64encode(figure.svg).decode()) for figure in report.figures]
    return render(
        "report.html.jinja", report=report, images=images, language=language(), tr=tr, named=system_label
    )


def _markdown(report: Report, stem: str) -> Iterator[str]:
    yield f"# {markdown_text(report.study.plan.name)}"
    yield f"## {tr('Results')}"
    yield from (table.markdown() for table in report.tables)
    yield from (f"![{figure.caption}]({stem}-{figure.name}.svg)" for figure in report.figures)
    yield f"## {tr('Method paragraph')}"
    yield from (markdown_text(paragraph) for _, paragraph in report.method)
    yield f"## {tr('Details')}"
    yield from (table.markdown() for table in report.appendix)


def _latex(report: Report, stem: str) -> Iterator[str]:
    yield _LATEX_PREAMBLE
    yield rf"\section*{{{latex_text(report.study.plan.name)}}}"
    yield from (table.latex().translate(_LATEX_SYMBOLS) for table in report.tables)
    for figure in report.figures:
        picture = rf"\includegraphics[width=\linewidth]{{{stem}-{figure.name}.png}}"
        yield "\n".join(
            [r"\begin{figure}", picture, rf"\caption{{{latex_text(figure.caption)}}}", r"\end{figure}"]
        )
    yield rf"\subsection*{{{tr('Method paragraph')}}}"
    yield from (latex_text(paragraph).translate(_LATEX_SYMBOLS) for _, paragraph in report.method)
    yield rf"\subsection*{{{tr('Details')}}}"
    for table in report.appendix:
        for start in range(0, len(table.rows), ROWS_PER_LATEX_TABLE):
            yield ResultTable(
                table.header, table.rows[start : start + ROWS_PER_LATEX_TABLE], table.caption
            ).latex()
    yield r"\end{document}"
