"""Sending a tutor's reply, and doing what comes after it."""

from dataclasses import replace

from bot.features.care import comfort
from bot.features.links import ProblemFromTurn
from bot.features.models.usage import introduce_shared_model
from bot.features.tutor.answering import Answer
from bot.features.tutor.front_door import Work
from bot.features.tutor.payloads import OfferStyles, RateReply, RevealAnswer
from bot.features.work import intake, texts
from bot.routing.payloads import button
from bot.routing.routes import CATALOGUE
from bot.routing.turn import Row, Turn, compose, grid
from bot.toolbox import held_photos, receipts
from core.agent import tracing
from core.agent.replies import styled
from core.agent.store import Trace, writes_of
from core.chat import Kind, Outgoing, Text, italic, lines, paragraphs, shorten
from core.queues import outbox
from core.teaching.depth import BASICS
from core.tutoring import aftermath
from core.work import prose


def _buttons(turn: Turn, answer: Answer) -> list[Row]:
    trace = answer.trace
    has_a_photo = trace.source == "photo" and turn.event.kind == Kind.PHOTO and not trace.group
    keep = turn.button(
        "to-mistake-book", ProblemFromTurn(trace.id, held_photos.hold(turn) if has_a_photo else 0)
    )
    if answer.by_model and not (trace.group or trace.replay_of):
        is_withheld = trace.depth == BASICS and not trace.reveals
        return [
            [
                turn.button("show-answer", RevealAnswer(trace.id)) if is_withheld else None,
                keep if has_a_photo else None,
            ],
            [
                button("👍", RateReply(trace.id, "yes")),
                button("👎", RateReply(trace.id, "no")),
                turn.button("again-as", OfferStyles(trace.id)),
            ],
        ]
    if trace.source == "photo" and trace.material and not answer.by_model:
        text_id = texts.keep(turn, trace.material, trace.source) if prose.is_english(trace.material) else 0
        check = turn.button("check-instead", texts.ReadText("check", text_id)) if text_id else None
        return [[keep, check]]
    return list(grid(answer.buttons, 3 if len(answer.buttons) > 4 else 2))


def _text(turn: Turn, answer: Answer) -> Text:
    trace = answer.trace
    heard = turn.t("heard", text=shorten(trace.request, 500)) if trace.source == "transcript" else ""
    style = f"🎓 {trace.skills[0]}" if trace.again_of and trace.skills and answer.by_model else ""
    notices = list(answer.notices)
    if answer.by_model and not trace.group:
        notices.append(introduce_shared_model(turn))
    return paragraphs(italic(style), italic(heard), styled(answer.text), lines(*map(italic, notices)))


def _hand_over(turn: Turn, trace: Trace, work: Work) -> None:
    """It is kept out of the trace and the history, which a model reads later."""
    tracing.finish(turn.tx, replace(trace, request="", material=""))
    intake.take(turn, work.aim, work.text, trace.source)


def deliver(turn: Turn, answer: Answer) -> None:
    if answer.work:
        _hand_over(turn, answer.trace, answer.work)
        return
    trace = tracing.finish(turn.tx, answer.trace)
    if trace.source == "transcript" and not trace.replay_of and comfort.takes_over(turn, trace.request):
        return
    written = writes_of(turn.tx, trace.id)
    aftermath.remember_turn(
        turn.tx, turn.learner, trace, answer.text, [w.receipt for w in written if w.receipt]
    )
    if text := _text(turn, answer):
        if trace.group and not turn.event.token:
            outbox.queue(turn.tx, Outgoing(trace.group, compose(text), answer.edits))
        else:
            turn.send(Outgoing(turn.event.chat, compose(text, _buttons(turn, answer)), answer.edits))
    if not (trace.replay_of or trace.again_of):
        for intent in answer.commands:
            turn.argument = intent.arguments.get("argument", "")
            turn.politely(CATALOGUE.commands[intent.name.removeprefix("/")].handle)
    if not trace.tainted:  # Otherwise each write waited for a tap, and was followed up then.
        for write in written:
            receipts.follow_up(turn, write)
