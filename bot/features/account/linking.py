"""/link, for one learner on several platforms, and /invite, for a new one."""

import json

from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Turn
from bot.services import Services
from core.accounts import linking
from core.chat import Button, Incoming, Span, Style, Text, lines, paragraphs, platform_of
from core.db.steps import in_steps
from core.errors import Refusal
from core.learners import codes, preferences
from core.learners.model import Learner
from core.learners.store import addresses

routes = Routes()


class ChooseHome(Payload, name="link.home"):
    address: str


class MoveHistory(Payload, name="link.history"):
    kept_id: int


class MergeTwins(Payload, name="link.twins"):
    decks: str


def _offer_homes(turn: Turn, lead: Text) -> None:
    def choice(address: str) -> Button:
        sign = "✅ " if address == turn.learner.home else ""
        return button(sign + turn.t(f"platform-{platform_of(address)}"), ChooseHome(address))

    theirs = addresses(turn.tx, turn.learner.id)
    if len(theirs) > 1:
        turn.show(paragraphs(lead, turn.t("ask-home")), list(map(choice, theirs)))
    else:
        turn.say(lead)


def _link_to(turn: Turn, kept: Learner) -> None:
    if linking.is_quick(turn.tx, kept, turn.learner):
        turn.learner = linking.merge(turn.tx, kept, turn.learner)
        _offer_homes(turn, turn.t("linked"))
    else:
        turn.later(MoveHistory(kept.id), lane=f"link:for-{turn.learner.id}")
        turn.say(turn.t("linking"))


@routes.task(MoveHistory)
async def move_history(services: Services, learner: Learner, event: Incoming, asked: MoveHistory) -> Handler:
    if learner.id != asked.kept_id:  # A second code may have joined them meanwhile.
        await in_steps(services.db, linking.move_some_history, asked.kept_id, learner.id)

    def join(turn: Turn) -> None:
        kept = linking.still_there(turn.tx, asked.kept_id)
        if kept.id != turn.learner.id:
            turn.learner, their_decks = linking.join(turn.tx, kept, turn.learner)
            turn.later(MergeTwins(json.dumps(their_decks)), lane=f"link:for-{kept.id}")

    return join


@routes.task(MergeTwins)
async def merge_twins(services: Services, learner: Learner, event: Incoming, asked: MergeTwins) -> Handler:
    their_decks = json.loads(asked.decks)
    await linking.merge_twins_in_steps(services.db, learner.id, their_decks)

    def report(turn: Turn) -> None:
        linking.fold_own_decks(turn.tx, turn.learner.id, their_decks)
        _offer_homes(turn, turn.t("linked"))

    return report


@routes.command("link", option="code")
def link(turn: Turn) -> None:
    if turn.argument:
        _link_to(turn, linking.issuer_of(turn.tx, turn.learner, turn.argument))
    else:
        code = codes.issue(turn.tx, codes.Purpose.LINK, turn.learner.id, linking.LINK_SECONDS)
        told = turn.t("link-code", minutes=linking.LINK_SECONDS // 60)
        _offer_homes(turn, lines(told, Span(f"/link {code}", Style.CODE)))


@routes.button(ChooseHome)
def choose_home(turn: Turn, tap: ChooseHome) -> None:
    turn.learner = preferences.set_home(turn.tx, turn.learner, tap.address)
    _offer_homes(turn, "")


@routes.command("invite")
def invite(turn: Turn) -> None:
    if not turn.learner.is_owner:
        raise Refusal("owner-only")
    code = codes.issue(turn.tx, codes.Purpose.INVITE, None)
    link_for = turn.services.links.get(platform_of(turn.event.chat))
    way_in = link_for(code) if link_for else Span(f"/start {code}", Style.CODE)
    turn.say(lines(turn.t("invitation", days=codes.INVITE_DAYS), way_in))
