"""How concepts, stored values and the audit log read on a page."""

from collections.abc import Iterable, Mapping

from bot.names import concept_name
from bot.wording import SPOKEN, Wording, wording
from core.classroom import access, teaching
from core.classroom.access import AuditEntry
from core.classroom.concepts import Names
from core.db.engine import Tx
from core.groups.store import Group

_KINDS_OF_TERM = ("term", "platform", "role", "specialist")


def _shown_names(concept: str) -> list[str]:
    return [concept_name(wording(language), concept) for language in SPOKEN]


def names_among(concepts: Iterable[str]) -> Names:
    return Names(concepts, _shown_names)


def concept_names(tx: Tx, group: Group) -> Names:
    return names_among(teaching.map_of(tx, group))


def term(t: Wording, stored: object) -> str:
    """A name that the code gives to a queue, a state or a route."""
    words = []
    for word in str(stored).split(" "):
        keys = (f"{kind}-{word}" for kind in _KINDS_OF_TERM)
        words.append(next((t(key) for key in keys if t.has(key)), word))
    return " ".join(words)


def audit_line(t: Wording, entry: AuditEntry, pupil_names: Mapping[int, str] | None) -> str:
    """With no names, for someone who may not see inside a class."""
    key = f"audit-{entry.action}"
    action = t(key) if t.has(key) else entry.action
    detail = entry.detail
    if pupil_names is None:
        detail = "" if entry.group_id else detail
    elif entry.action in access.ABOUT_A_PUPIL and detail:
        number, _, rest = detail.partition(" ")
        detail = f"{pupil_names.get(int(number[1:]), t('former-pupil'))} {rest}"
    return t("labelled", label=action, value=detail) if detail else action
