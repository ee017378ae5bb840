"""How a scene reads and sounds while it is played."""

from bot.features.scenes.payloads import AskForHelp, AwaitReply, Finish, HideText, RevealLine, WriteDebrief
from bot.routing.turn import Turn
from bot.services import Services
from bot.wording import Wording
from core.chat import Attachment, Text, bold, italic, lines, paragraphs
from core.learners.model import Learner
from core.scenes import play, store
from core.scenes.play import Step
from core.scenes.store import Brief, Rehearsal, Stage


async def spoken(services: Services, learner: Learner, text: str) -> Attachment | None:
    """A learner who keeps their cards private has no line sent to an outside voice either."""
    if not text:
        return None
    sound = await services.speaker.speak(text, "en", slow=False, private=learner.preferences.private_cards)
    return Attachment("mynah.ogg", sound, is_voice=True) if sound else None


def briefing(t: Wording, brief: Brief) -> Text:
    return paragraphs(
        lines(bold(f"🎭 {brief.title}"), t("scene-with", counterpart=brief.counterpart), brief.setting),
        lines(t("scene-goals"), *(f"▫️ {goal}" for goal in brief.goals.values())),
    )


def help_in(t: Wording, step: Step) -> Text:
    return lines(
        f"💡 {step.hint}" if step.hint else "",
        lines(t("scene-could-say"), bold(step.model_answer), italic(t("scene-now-you")))
        if step.model_answer
        else "",
    )


def _line(turn: Turn, step: Step, is_hidden: bool) -> Text:
    if is_hidden:
        return "🎧"
    is_unheard = step.says and step.rehearsal.hides_text
    return lines(italic(turn.t("no-speech")) if is_unheard else "", f"🗣 {step.says}" if step.says else "")


def stop_expecting(turn: Turn, rehearsal: Rehearsal) -> None:
    if turn.learner.awaiting == str(AwaitReply(rehearsal.id)):
        turn.change(awaiting="")


def show_step(turn: Turn, step: Step, note: Attachment | None, lead: Text = "") -> None:
    """Save it, say it, and wait for the reply or send for the debrief."""
    rehearsal = store.save(turn.tx, play.as_told(step))
    is_over = rehearsal.stage == Stage.ENDED
    is_hidden = bool(rehearsal.hides_text and note and step.says and not is_over)
    text = paragraphs(lead, _line(turn, step, is_hidden), help_in(turn.t, step))
    if is_over:
        stop_expecting(turn, rehearsal)
        if text:
            turn.say(text, attachment=note)
        turn.consult(WriteDebrief(rehearsal.id))
        return
    hide = turn.button("scene-hide", HideText(rehearsal.id, hides=True)) if note and step.says else None
    turn.say(
        text,
        [
            None
            if rehearsal.help >= play.ANSWERED
            else turn.button("scene-hint", AskForHelp(rehearsal.id, rehearsal.step)),
            turn.button("scene-reveal", RevealLine(rehearsal.id)) if is_hidden else hide,
            turn.button("scene-finish", Finish(rehearsal.id)),
        ],
        attachment=note,
        expects_text=True,
    )
