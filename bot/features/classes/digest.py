"""A teacher's weekly digest."""

from collections.abc import Sequence

from bot.figures import tally
from bot.names import concept_name
from bot.routing.payloads import Payload, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.wording import Wording
from core.chat import Kind, Text, bold, lines, paragraphs, shorten
from core.classroom import teaching
from core.classroom.class_errors import Common
from core.classroom.digest import Digest, digest_of
from core.shares import Share
from scheduler import pushes

routes = Routes()

_MOST_NAMED = 10


class ShowDigest(Payload, name="class.digest"):
    group_id: int


def _naming(t: Wording, label_key: str, pupils: Sequence[str]) -> str:
    named = [shorten(pupil, 70) for pupil in pupils[:_MOST_NAMED]]
    others = [t("and-others", count=len(pupils) - _MOST_NAMED)] if len(pupils) > _MOST_NAMED else []
    return t.labelled(label_key, t.listed([*named, *others])) if pupils else ""


def _figure(t: Wording, key: str, share: Share) -> str:
    return t(key, share=share.percent, count=share.count) if share.count else ""


def _who(t: Wording, digest: Digest) -> Text:
    stalled = [t("digest-idle", name=name, days=days) for name, days in digest.stalled]
    slipping = [t("digest-drop", name=name, points=round(-100 * drop)) for name, drop in digest.slipping]
    overdue = [f"{name} ×{count}" if count > 1 else name for name, count in digest.overdue]
    return lines(
        _naming(t, "digest-stalled", stalled) or t("digest-none-stalled"),
        _naming(t, "digest-slipping", slipping),
        _naming(t, "digest-overdue", overdue),
    )


def _error_line(t: Wording, common: Common) -> str:
    name = t(f"name-of-{common.pattern}")
    return f"• {name} · {t('error-rests-on', answers=common.answers, pupils=common.pupils)}"


def _what(t: Wording, digest: Digest) -> Text:
    gaps = (
        t("digest-gap", name=concept_name(t, gap.concept), count=len(gap.stuck), tally=tally(gap.share))
        for gap in digest.gaps
    )
    errors = (_error_line(t, common) for common in digest.errors)
    listed = lines(*gaps, *errors)
    return lines(bold(t("digest-wrong")), listed) if listed else t("digest-no-gaps")


def _worded(t: Wording, digest: Digest) -> Text:
    week = t.sentences(
        t("digest-active", count=digest.active, total=digest.size),
        _figure(t, "digest-week", digest.week),
        _figure(t, "digest-before", digest.before),
    )
    return paragraphs(
        lines(bold(t("digest-title", title=digest.group.title)), week),
        _who(t, digest),
        _what(t, digest),
        f"✍️ {t('marks-for-you', count=digest.waiting) if digest.waiting else t('no-doubts')}",
    )


@routes.button(ShowDigest)
def ask_for_digest(turn: Turn, tap: ShowDigest) -> None:
    turn.look_up(tap)


@routes.job("noon")
def send_digests(turn: Turn) -> None:
    for group in pushes.digests_due(turn.tx, turn.learner):
        turn.look_up(ShowDigest(group.id))


@routes.reading(ShowDigest)
def draw_digest(turn: Turn, asked: ShowDigest) -> Handler:
    group = teaching.group_taught_by(turn.tx, turn.learner.id, asked.group_id)
    digest = digest_of(turn.tx, group, ends_yesterday=turn.event.kind == Kind.JOB)
    told = _worded(turn.t, digest) if digest.size else turn.t("class-is-empty")
    console = turn.button("open-console", command("console")) if turn.services.settings.console else None
    return lambda turn: turn.say(told, [console])
