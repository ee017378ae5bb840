"""/link: one learner on several platforms."""

from bot.registry import button, command
from bot.turn import Turn
from core.accounts import linking
from core.chat import Button, Span, Style, Text, lines, paragraphs, platform_of
from core.errors import Refusal
from core.learners import codes, pushes
from core.learners.store import addresses, learners


def _offer_homes(turn: Turn, lead: Text) -> None:
    theirs = addresses(turn.tx, turn.learner.id)
    marked = [f"{'✅ ' * (a == turn.learner.home)}{turn.t(f'platform-{platform_of(a)}')}" for a in theirs]
    choices = [Button(label, f"link.home:{address}") for label, address in zip(marked, theirs, strict=True)]
    if len(theirs) > 1:
        turn.show(paragraphs(lead, turn.t("ask-home")), choices)
    else:
        turn.say(lead)


@command("link", option="code")
def link(turn: Turn) -> None:
    if not turn.argument:
        code = codes.issue(turn.tx, codes.Purpose.LINK, turn.learner.id, linking.LINK_SECONDS)
        told = turn.t("link-code", minutes=linking.LINK_SECONDS // 60)
        _offer_homes(turn, lines(told, Span(f"/link {code}", Style.CODE)))
        return
    redeemed = codes.redeem(turn.tx, turn.argument, codes.Purpose.LINK)
    if redeemed is None:
        raise Refusal("bad-link-code")
    if redeemed.learner_id == turn.learner.id:
        raise Refusal("linked-already")
    turn.learner = linking.merge(turn.tx, learners.require(turn.tx, redeemed.learner_id), turn.learner)
    _offer_homes(turn, turn.t("linked"))


@button("link.home")
def choose_home(turn: Turn) -> None:
    if turn.argument not in addresses(turn.tx, turn.learner.id):
        raise Refusal("stale-button")
    turn.change(home=turn.argument, unreachable=False)
    pushes.reschedule(turn.tx, turn.learner)
    _offer_homes(turn, "")
