"""How errors in a sentence read, wherever one is corrected."""

from collections.abc import Sequence

from bot.wording import Wording
from core.chat import Text, bold, italic, lines, paragraphs
from core.language.patterns import Finding

MOST_EXPLAINED = 4


def change(finding: Finding) -> str:
    if finding.right is None:
        return finding.wrong
    if finding.wrong and finding.right:
        return f"{finding.wrong} → {finding.right}"
    return f"+ {finding.right}" if finding.right else f"− {finding.wrong}"


def in_one_line(t: Wording, findings: Sequence[Finding]) -> Text:
    """The first error: one thing at a time is what gets learnt."""
    if not findings:
        return ""
    rule = t(f"pattern-{findings[0].pattern}")
    return (
        f"💡 {t('change-and-rule', change=change(findings[0]), rule=rule) if change(findings[0]) else rule}"
    )


def explained(t: Wording, findings: Sequence[Finding]) -> Text:
    patterns = list(dict.fromkeys(finding.pattern for finding in findings))[:MOST_EXPLAINED]
    return paragraphs(
        *(
            lines(
                bold(t.listed(change(finding) for finding in findings if finding.pattern == pattern)),
                t(f"pattern-{pattern}"),
                italic(t(f"example-{pattern}")),
            )
            for pattern in patterns
        )
    )
