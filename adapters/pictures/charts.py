"""A report as two pictures for a phone. The font comes with Mynah, so Chinese needs none on the server."""

import io
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache
from importlib.resources import files
from typing import Any

import matplotlib
from babel.dates import format_skeleton, get_day_names
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from core.plan.report import WEEKS, Report

Words = Callable[..., str]
INK, FAINT, GREEN, AMBER, BLANK = "#1f2933", "#7b8794", "#1f8a70", "#d9822b", "#eef1f4"
_UNITS = {"minutes": "", "plan_completion": "%", "recall": "%", "thinking": "", "pronunciation": ""}


@cache
def _set_up() -> None:
    path = str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc")
    font_manager.fontManager.addfont(path)
    matplotlib.rcParams.update(
        {"font.family": font_manager.FontProperties(fname=path).get_name(), "font.size": 12}
    )


def _bare(axes: Any, title: str) -> None:
    axes.set_title(title, loc="left", color=INK, fontsize=14)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, colors=FAINT)


def _nothing(axes: Any, t: Words) -> None:
    axes.set(xticks=[], yticks=[])
    axes.text(0.5, 0.5, t("report-no-data"), ha="center", va="center", color=FAINT, transform=axes.transAxes)


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=180)
    return picture.getvalue()


def _headline(axes: Any, report: Report, t: Words) -> None:
    axes.axis("off")
    for place, name in enumerate(("minutes", "recall", "plan_completion")):
        value = getattr(report.weeks[-1], name)
        axes.text(
            (place + 0.5) / 3,
            0.45,
            "–" if value is None else f"{value}{_UNITS[name]}",
            ha="center",
            fontsize=30,
            color=GREEN,
        )
        axes.text((place + 0.5) / 3, 0.1, t(f"report-{name}"), ha="center", color=FAINT)


def _calendar(axes: Any, report: Report, t: Words, language: str) -> None:
    last = report.weeks[-1].last_day
    first = last - timedelta(last.weekday() + 7 * (WEEKS - 2))
    most = max(report.minutes.values(), default=1)
    for offset in range((last - first).days + 1):
        minutes, (row, column) = report.minutes.get(first + timedelta(offset), 0), divmod(offset, 7)
        depth = 0.25 + 0.75 * minutes / most
        axes.add_patch(
            Rectangle(
                (column - 0.46, row - 0.44), 0.92, 0.88, lw=0, color=(GREEN, depth) if minutes else BLANK
            )
        )
        if minutes:
            axes.text(
                column,
                row,
                max(1, round(minutes)),
                ha="center",
                va="center",
                color="white" if depth > 0.65 else INK,
            )
    names = get_day_names("abbreviated", locale=language)
    axes.set(xlim=(-0.5, 6.5), ylim=(WEEKS - 1.5, -0.5))
    axes.set_xticks(range(7), [names[day] for day in range(7)])
    axes.set_yticks(
        range(WEEKS - 1),
        [format_skeleton("MMMd", first + timedelta(7 * n), locale=language) for n in range(WEEKS - 1)],
    )
    _bare(axes, t("report-calendar"))


def _load(axes: Any, report: Report, t: Words, language: str) -> None:
    names = get_day_names("abbreviated", locale=language)
    axes.bar_label(
        axes.bar([names[day.weekday()] for day in report.load], list(report.load.values()), color=AMBER)
    )
    axes.set(yticks=[], ylim=(0, 1.25 * max(1, *report.load.values())))
    _bare(axes, t("report-load"))


def _trend(axes: Any, values: Sequence[float | None], labels: Sequence[str], unit: str, t: Words) -> None:
    if not (points := [(week, value) for week, value in enumerate(values) if value is not None]):
        _nothing(axes, t)
        return
    axes.plot(*zip(*points, strict=True), marker="o", color=GREEN)
    axes.annotate(
        f"{points[-1][1]:g}{unit}",
        points[-1],
        xytext=(0, 7),
        textcoords="offset points",
        ha="center",
        color=INK,
    )
    axes.set_xticks([1, WEEKS - 1], [labels[1], labels[-1]])
    axes.set(xlim=(-0.5, WEEKS), ylim=(0, 1.3 * max(1, *(value for _, value in points))))
    axes.set_yticks([0, 50, 100]) if unit else axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.grid(axis="y", color=BLANK)


def draw(report: Report, t: Words, language: str) -> tuple[bytes, bytes]:
    _set_up()
    week = Figure(figsize=(6, 7.5), layout="constrained")
    top, middle, bottom = week.subplots(3, height_ratios=[1, 3.6, 1.3])
    _headline(top, report, t)
    _calendar(middle, report, t, language)
    _load(bottom, report, t, language)

    trends = Figure(figsize=(6, 7.5), layout="constrained")
    grid = trends.add_gridspec(2, height_ratios=[2.3, 1])
    upper, lower = trends.add_subfigure(grid[0]), trends.add_subfigure(grid[1])
    labels = [format_skeleton("MMMd", each.last_day, locale=language) for each in report.weeks]
    for axes, name in zip(upper.subplots(2, 2).flat, list(_UNITS)[1:], strict=True):
        _bare(axes, t(f"report-{name}"))
        _trend(axes, [getattr(each, name) for each in report.weeks], labels, _UNITS[name], t)
    errors = lower.subplots()
    _bare(errors, t("report-errors"))
    if report.errors:
        bars = errors.barh(
            [t(f"error-{error}") for error in report.errors], list(report.errors.values()), 0.6, color=AMBER
        )
        errors.bar_label(bars, padding=4)
        errors.set(xticks=[], ylim=(max(3, len(report.errors)) - 0.5, -0.5))
    else:
        _nothing(errors, t)
    return _png(week), _png(trends)
