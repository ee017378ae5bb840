"""/usage, and telling a learner that their words go to the operator's model."""

from datetime import timedelta
from urllib.parse import urlsplit

from bot.names import clock
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.agent import connections
from core.chat import Text, bold, italic, lines, paragraphs

routes = Routes()

_DAYS_BEFORE = {"today": 0, "month": 29}


def introduce_shared_model(turn: Turn, *, again: bool = False) -> str:
    endpoints = turn.services.models.endpoints(turn.tx, turn.learner)
    if not endpoints or endpoints[0].role != "shared":
        return ""
    shared = endpoints[0]
    if turn.learner.knows_model == shared.base_url and not again:
        return ""
    turn.change(knows_model=shared.base_url)
    return turn.t("uses-shared-model", model=shared.model, host=urlsplit(shared.base_url).hostname or "")


@routes.command("usage")
def usage(turn: Turn) -> None:
    t = turn.t
    told = [
        t(
            "usage-line",
            period=t(f"usage-{period}"),
            role=t(f"role-{used.role}"),
            calls=used.calls,
            sent=used.tokens_in,
            written=used.tokens_out,
        )
        for period, days in _DAYS_BEFORE.items()
        for used in connections.totals_of(turn.tx, turn.learner.id, turn.today - timedelta(days))
    ]
    if any(endpoint.role == "shared" for endpoint in turn.services.models.endpoints(turn.tx, turn.learner)):
        spent = connections.used_today(turn.tx, turn.learner, "shared").tokens
        told.append(t("usage-left", tokens=max(0, turn.services.settings.llm_daily_tokens - spent)))
    turn.say(lines(bold(t("usage-title")), lines(*told) or t("usage-none")))


def outside_services(turn: Turn) -> Text:
    """Nothing leaves the machine for a service that the learner has not been told about."""
    listener = turn.services.listener
    return lines(
        italic(introduce_shared_model(turn, again=True)),
        italic(turn.t("uses-edge-tts")) if turn.services.speaker.is_online else "",
        italic(turn.t("uses-remote-listener")) if listener and listener.is_online else "",
    )


def times_and_services(turn: Turn, *, with_zone: bool = False) -> Text:
    """What every newcomer is told."""
    t = turn.t
    chosen = turn.learner.preferences
    times = t("push-times", morning=clock(t, chosen.morning), evening=clock(t, chosen.evening))
    zone = t("in-brackets", text=turn.learner.zone) if with_zone else ""
    return paragraphs(times + zone, outside_services(turn))
