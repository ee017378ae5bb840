"""How a figure reads. None is shown without what it rests on."""

from bot.wording import Wording
from core.chat import Text, bold, lines
from core.language.patterns import Pattern
from core.shares import Share
from core.slips.rates import Trend

MOST_PATTERNS = 5


def tally(share: Share) -> str:
    return f"{share.right:g}/{share.count}"


def share_line(t: Wording, name: str, share: Share) -> str:
    if not share.is_telling:
        return t("share-thin", name=name, tally=tally(share))
    filled = round(5 * share.value)
    low, high = (round(100 * end) for end in share.range)
    bar = "▓" * filled + "░" * (5 - filled)
    return t(
        "share-line",
        bar=bar,
        name=name,
        share=round(100 * share.value),
        tally=tally(share),
        low=low,
        high=high,
    )


def _rate_line(t: Wording, trend: Trend, pattern: Pattern) -> str:
    name = t(f"name-of-{pattern}")
    count = trend.week.errors[pattern]
    if not trend.week.is_telling:
        return f"• {name} ×{count}"
    before = t("rates-before", rate=trend.before.rate(pattern)) if trend.before.is_telling else ""
    return t("rates-line", name=name, rate=trend.week.rate(pattern), count=count) + before


def _improvements(t: Wording, trend: Trend) -> str:
    listed = [
        f"{t(f'name-of-{pattern}')} {trend.before.rate(pattern):g} → {trend.week.rate(pattern):g}"
        for pattern in trend.improved[:MOST_PATTERNS]
    ]
    if listed:
        return t("rates-improved", listed=t.listed(listed))
    return (
        t("rates-nothing-clear")
        if trend.week.is_telling and trend.before.is_telling and trend.before.errors
        else ""
    )


def error_rates(t: Wording, trend: Trend) -> Text:
    week = trend.week
    if not week.words:
        return ""
    if week.is_telling:
        before = t("rates-before", rate=trend.before.rate()) if trend.before.is_telling else ""
        title = t("rates-title", rate=week.rate(), words=week.words) + before
    else:
        title = t("rates-too-few", count=week.errors.total(), words=week.words)
    listed = (_rate_line(t, trend, pattern) for pattern, _ in week.errors.most_common(MOST_PATTERNS))
    return lines(bold(title), *listed, _improvements(t, trend))
