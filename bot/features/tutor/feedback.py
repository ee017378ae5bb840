"""Whether a reply helped, Show answer, and Again as…"""

from bot.features.study.moments import SPARE_MOMENT
from bot.features.tutor import asking
from bot.features.tutor.payloads import AgainAs, OfferStyles, RateReply, RevealAnswer
from bot.features.tutor.trace import trace_numbered
from bot.names import skill_name, way_name
from bot.routing.payloads import Payload, button, command
from bot.routing.routes import Routes
from bot.routing.turn import Turn, grid
from core.agent import tracing
from core.errors import Refusal
from core.teaching import skills
from core.tutoring import aftermath

routes = Routes()

_MOST_STYLES_OFFERED = 20


class SwitchStyle(Payload, name="way.switch"):
    procedure_id: int


@routes.on(SPARE_MOMENT)
def propose_replacements(turn: Turn) -> bool:
    styles = aftermath.take_failing_styles(turn.tx, turn.learner.id)
    for failing in styles:
        old = way_name(turn.tx, turn.t, failing, failing.way)
        new = way_name(turn.tx, turn.t, failing, failing.replacement or "")
        turn.say(
            turn.t("try-another-way", old=old, new=new),
            [turn.button("switch-way", SwitchStyle(failing.id)), turn.button("no-thanks", command("cancel"))],
        )
    return bool(styles)


@routes.button(SwitchStyle)
def switch(turn: Turn, tap: SwitchStyle) -> None:
    failing = aftermath.replace_style(turn.tx, turn.learner.id, tap.procedure_id)
    turn.show(turn.t("way-switched", way=way_name(turn.tx, turn.t, failing, failing.replacement or "")))


@routes.button(RateReply)
def rate(turn: Turn, tap: RateReply) -> None:
    trace = trace_numbered(turn, tap.trace_id)
    helped = tap.helped == "yes"
    aftermath.rate(turn.tx, turn.learner, trace, helped=helped)
    if helped:
        turn.say(turn.t("glad-it-helped"))
    else:
        turn.say(turn.t("sorry-it-did-not"), [turn.button("again-as", OfferStyles(trace.id))])
    propose_replacements(turn)


def _rerun(turn: Turn, trace_id: int, *, style: int = 0, reveals: bool = False) -> None:
    trace = trace_numbered(turn, trace_id)
    if not turn.has_model:
        raise Refusal("connect-a-model")
    asking.begin(turn, tracing.rerun_of(turn.tx, trace, turn.event.id, style=style, reveals=reveals))


@routes.button(RevealAnswer)
def reveal(turn: Turn, tap: RevealAnswer) -> None:
    _rerun(turn, tap.trace_id, reveals=True)


@routes.button(OfferStyles)
def offer_styles(turn: Turn, tap: OfferStyles) -> None:
    trace = trace_numbered(turn, tap.trace_id)
    shelf = skills.shelf_of(turn.tx, learner_id=turn.learner.id)
    others = [
        skill for skill in skills.unhidden(turn.tx, shelf) if skills.place_of_skill(skill) != trace.style
    ]
    choices = (
        button(skill_name(turn.t, skill), AgainAs(trace.id, skills.place_of_skill(skill)))
        for skill in others[:_MOST_STYLES_OFFERED]
    )
    turn.say(turn.t("ask-again-as"), *grid(choices, 2))


@routes.button(AgainAs)
def again_as(turn: Turn, tap: AgainAs) -> None:
    shelf = skills.shelf_of(turn.tx, learner_id=turn.learner.id)
    _rerun(turn, tap.trace_id, style=skills.place_of_skill(skills.skill_on(turn.tx, shelf, tap.skill_place)))
