"""How errors in a sentence read, wherever one is corrected."""

from collections.abc import Sequence

from bot.wording import Wording
from core.chat import Text, bold, italic, lines, paragraphs
from core.language.patterns import Finding, Pattern
from core.marking.correction import correction
from core.slips.store import Slip

MOST_EXPLAINED = 4
_IN_FULL = 6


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


def corrections(t: Wording, slips: Sequence[Slip]) -> Text:
    """Each rule is given once."""
    told: list[Text] = []
    explained = set[Pattern]()
    for slip in slips[:_IN_FULL]:
        new = {finding.pattern: finding for finding in slip.findings if finding.pattern not in explained}
        explained.update(new)
        mended = correction(slip.sentence, slip.corrected) or bold(slip.corrected)
        told.append(lines(["✏️ ", mended], *(in_one_line(t, [finding]) for finding in new.values())))
    rest = (finding for slip in slips[_IN_FULL:] for finding in slip.findings)
    briefly = (f"✏️ {change(each)}{t('in-brackets', text=t(f'name-of-{each.pattern}'))}" for each in rest)
    return paragraphs(*told, lines(*briefly))
