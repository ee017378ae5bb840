"""/link, for one learner on several platforms, and /invite, for a new one."""

from bot.routing.payloads import Payload, button
from bot.routing.routes import Routes
from bot.routing.turn import Turn
from core.accounts import linking
from core.chat import Button, Span, Style, Text, lines, paragraphs, platform_of
from core.errors import Refusal
from core.learners import codes, preferences
from core.learners.store import addresses

routes = Routes()


class ChooseHome(Payload, name="link.home"):
    address: str


def _offer_homes(turn: Turn, lead: Text) -> None:
    def choice(address: str) -> Button:
        sign = "✅ " if address == turn.learner.home else ""
        return button(sign + turn.t(f"platform-{platform_of(address)}"), ChooseHome(address))

    theirs = addresses(turn.tx, turn.learner.id)
    if len(theirs) > 1:
        turn.show(paragraphs(lead, turn.t("ask-home")), list(map(choice, theirs)))
    else:
        turn.say(lead)


@routes.command("link", option="code")
def link(turn: Turn) -> None:
    if turn.argument:
        turn.learner = linking.link_by_code(turn.tx, turn.learner, turn.argument)
        _offer_homes(turn, turn.t("linked"))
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
