"""The report's figures, as SVG and PNG. Matplotlib is imported only to draw them."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from core.evaluate.studies.results import CriterionResults
from core.i18n import tr
from resources import FONT_FAMILIES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK = "#23704b"
DOTS_PER_INCH = 200


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    svg: bytes
    png: bytes


def draw_means(criteria: Sequence[CriterionResults], systems: Sequence[str]) -> Figure:
    return Figure("means", tr("Mean scores with 95% intervals"), *_drawn(criteria, systems, _plot_means))


def draw_distributions(criteria: Sequence[CriterionResults], systems: Sequence[str]) -> Figure:
    return Figure("scores", tr("Share of each score"), *_drawn(criteria, systems, _plot_distributions))


def _plot_means(axes: "Axes", results: CriterionResults) -> None:
    scale = results.criterion.scores
    for row, mean in enumerate(results.means):
        if mean:
            axes.plot(
                mean.interval_within(scale) or (mean.mean, mean.mean), (row, row), color=INK, clip_on=False
            )
            axes.plot(mean.mean, row, "o", color=INK, clip_on=False)
            axes.annotate(
                f"{mean.mean:.2f}", (mean.mean, row), (0, 6), textcoords="offset points", ha="center"
            )
    axes.set(xlim=(scale[0], scale[-1]), xticks=(0, 0.25, 0.5, 0.75, 1) if len(scale) == 2 else scale)
    axes.grid(axis="x", color="#e4e8e3")


def _plot_distributions(axes: "Axes", results: CriterionResults) -> None:
    from matplotlib import colormaps

    scale = results.criterion.scores
    shares = [[100 * count / max(1, sum(counts)) for count in counts] for counts in results.distributions]
    starts = [[0, *accumulate(each)] for each in shares]
    for step, score in enumerate(scale):
        widths, lefts = [each[step] for each in shares], [each[step] for each in starts]
        colour = colormaps["Greens"](0.15 + 0.75 * step / (len(scale) - 1))
        axes.barh(range(len(shares)), widths, 0.6, lefts, color=colour, label=results.criterion.label(score))
    axes.set(xlim=(0, 100))
    axes.xaxis.set_major_formatter("{x:.0f}%")
    axes.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, -0.18),
        ncols=len(scale),
        frameon=False,
        handlelength=1,
        columnspacing=1,
    )


def _drawn(
    criteria: Sequence[CriterionResults],
    systems: Sequence[str],
    plot: Callable[["Axes", CriterionResults], None],
) -> tuple[bytes, bytes]:
    from matplotlib import figure, font_manager, rc_context

    installed = set(font_manager.get_font_names())
    families = [*(name for name in FONT_FAMILIES if name in installed), "DejaVu Sans"]
    # A `$` in a system's name is not mathematics, and the same results give the same file.
    settings = {
        "font.family": families,
        "font.size": 9,
        "text.parse_math": False,
        "svg.hashsalt": "sentei",
        "figure.constrained_layout.wspace": 0.08,
    }
    with rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        page = figure.Figure((1.2 + 3 * len(criteria), 1.1 + 0.4 * len(systems)), layout="constrained")
        for axes, results in zip(
            page.subplots(1, len(criteria), sharey=True, squeeze=False)[0], criteria, strict=True
        ):
            plot(axes, results)
            axes.set(title=str(results.criterion.name), ylim=(len(systems) - 0.5, -0.7))
            axes.set_yticks(range(len(systems)), systems)
            axes.tick_params(left=False)
            axes.spines[["top", "right", "left"]].set_visible(False)
        svg, png = io.BytesIO(), io.BytesIO()
        page.savefig(svg, format="svg", metadata={"Date": None})
        page.savefig(png, format="png", dpi=DOTS_PER_INCH)
    return svg.getvalue(), png.getvalue()
