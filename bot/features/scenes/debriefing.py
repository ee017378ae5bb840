"""The debrief, and its three buttons."""

import asyncio
import json
from dataclasses import replace

from bot.features.links import StartScene
from bot.features.scenes import opening, view
from bot.features.scenes.counterpart import ask_model
from bot.features.scenes.payloads import BROWSE, AddFixes, MakeHarder, Retry, WriteDebrief
from bot.findings import in_one_line
from bot.routing.payloads import button, command
from bot.routing.routes import Routes
from bot.routing.turn import Handler, Row, Turn
from bot.services import Services
from bot.wording import Wording
from core.chat import Incoming, Text, bold, italic, lines, paragraphs, shorten
from core.classroom import scene_homework
from core.classroom.homework import marks_of
from core.errors import Refusal
from core.learners.model import Learner
from core.marking.correction import correction
from core.scenes import debrief, improvising, phrases, play, store
from core.scenes.debrief import Debrief
from core.scenes.script import Scene
from core.scenes.store import Fix, Part, Rehearsal, Stage

routes = Routes()

_MOST_REASONS = 2
_MOST_CARDS_LISTED = 5


def _goals(t: Wording, rehearsal: Rehearsal, scene: Scene | None) -> Text:
    goals = debrief.goals_at_stake(rehearsal, scene)
    told: list[Text] = (
        [bold(t("debrief-goals", met=len(rehearsal.own_goals), count=len(goals)))] if goals else []
    )
    for goal in goals:
        text = rehearsal.brief.goals[goal]
        met = rehearsal.met.get(goal)
        if met is None:
            told.append(f"▫️ {text}")
        elif met.is_copied:
            told.append(f"💡 {text}{t('in-brackets', text=t('debrief-copied'))}")
        else:
            told.append([f"✅ {text} · ", italic(shorten(met.quote, 70))])
    return lines(*told)


def _fix(t: Wording, fix: Fix) -> Text:
    reasons = list({finding.pattern: finding for finding in fix.findings}.values())[:_MOST_REASONS]
    mended: Text = correction(fix.said, fix.corrected) or [f"{fix.said} → ", bold(fix.corrected)]
    return lines(["✏️ ", mended], *(in_one_line(t, [finding]) for finding in reasons))


def _delivery(t: Wording, rehearsal: Rehearsal, can_listen: bool) -> Text:
    if measured := debrief.fluency_in(rehearsal):
        counts = t("debrief-pauses", pauses=measured.pauses, fillers=measured.fillers)
        return lines(f"🎙 {t('pace-words', pace=measured.pace)}", counts)
    return italic(t("debrief-typed")) if can_listen and rehearsal.part != Part.RETRY else ""


def _report(turn: Turn, rehearsal: Rehearsal, scene: Scene | None, found: Debrief) -> Text:
    t = turn.t
    used = [f"• {shorten(studied.card.text, 80)}" for studied, _ in found.used[:_MOST_CARDS_LISTED]]
    room = debrief.MOST_FIXES - len(found.fixes)
    has_grammar = turn.services.text_models.grammar.is_ready()
    is_clean = not (found.fixes or found.doubtful) and any(each.is_understood for each in rehearsal.exchanges)
    return paragraphs(
        lines(bold(f"🎬 {rehearsal.brief.title}"), _goals(t, rehearsal, scene)),
        *(_fix(t, fix) for fix in found.fixes),
        lines(*(t("debrief-doubtful", sentence=shorten(text, 150)) for text in found.doubtful[:room])),
        t("debrief-clean" if has_grammar else "debrief-barely-checked") if is_clean else "",
        lines(t("debrief-cards", count=len(found.used)), *used) if used else "",
        _delivery(t, rehearsal, turn.services.listener is not None),
    )


def _buttons(turn: Turn, rehearsal: Rehearsal, scene: Scene | None, found: Debrief) -> list[Row]:
    t = turn.t
    worst = debrief.worth_retrying(rehearsal, scene, found)
    retry = None
    if worst is not None:
        retry = button(
            t("debrief-retry", line=shorten(rehearsal.exchanges[worst].line, 28)), Retry(rehearsal.id, worst)
        )
    add = (
        button(t("debrief-add", count=len(rehearsal.fixes)), AddFixes(rehearsal.id))
        if rehearsal.fixes
        else None
    )
    if rehearsal.part in (Part.COUNTERPART, Part.RETRY):
        onwards = turn.button("debrief-play-it", StartScene(scene.key)) if scene else None
    else:
        onwards = turn.button("debrief-harder", MakeHarder(rehearsal.id))
    return [
        [retry],
        [add, onwards],
        [turn.button("scene-others", BROWSE), turn.button("home", command("home"))],
    ]


async def _with_a_models_phrasing(
    services: Services, learner: Learner, rehearsal: Rehearsal, found: Debrief
) -> Debrief:
    replies = json.dumps([exchange.reply for exchange in rehearsal.exchanges], ensure_ascii=False)
    said = await ask_model(services, learner, improvising.SMOOTHING, replies)
    smoother = improvising.smoother_in(said, rehearsal)
    return replace(found, smoother=smoother, is_their_own=True) if smoother else found


def _hand_in(turn: Turn, rehearsal: Rehearsal) -> Text:
    if rehearsal.part != Part.HOMEWORK:
        return ""
    marked = scene_homework.hand_in(
        turn.tx, turn.learner, rehearsal, turn.services.scenes.get(rehearsal.scene)
    )
    if not marked:
        return "" if rehearsal.is_whole else turn.t("scene-homework-open")
    share, waiting = marks_of(marked)
    return lines(
        turn.t("homework-done", score=f"{share.right:g}", count=share.count)
        if share.count
        else turn.t("handed-in"),
        turn.t("scene-homework-doubts", count=waiting) if waiting else "",
    )


@routes.task(WriteDebrief)
async def write(services: Services, learner: Learner, event: Incoming, asked: WriteDebrief) -> Handler:
    rehearsal = await services.db.run(store.theirs, learner.id, asked.rehearsal_id)
    scene = services.scenes.get(rehearsal.scene)
    cards = await services.db.read(phrases.met_so_far, learner.id)
    shown = await services.db.read(debrief.shown_today, learner, rehearsal)
    found = await asyncio.to_thread(debrief.build, rehearsal, scene, cards, shown, services.text_models.check)
    if rehearsal.improvises:
        found = await _with_a_models_phrasing(services, learner, rehearsal, found)
    note = await view.spoken(services, learner, found.smoother[1] if found.smoother else "")

    def send(turn: Turn) -> None:
        kept = store.theirs(turn.tx, turn.learner.id, rehearsal.id)
        handed_in: Text = ""
        if kept.stage == Stage.ENDED:  # It may be asked for again, and counts once.
            kept = debrief.keep(turn.tx, turn.learner, kept, found)
            handed_in = _hand_in(turn, kept)
        report = paragraphs(_report(turn, kept, scene, found), handed_in)
        if found.smoother is None:
            turn.say(report, *_buttons(turn, kept, scene, found))
            return
        number, phrasing = found.smoother
        yours = turn.t(
            "debrief-smoother" if found.is_their_own else "debrief-model-answer",
            reply=shorten(kept.exchanges[number].reply, 120),
        )
        turn.say(report)
        turn.say(lines(yours, bold(phrasing)), *_buttons(turn, kept, scene, found), attachment=note)

    return send


def _played(turn: Turn, rehearsal_id: int, exchange: int = 0) -> Rehearsal:
    rehearsal = store.theirs(turn.tx, turn.learner.id, rehearsal_id)
    if exchange >= rehearsal.step:
        raise Refusal("stale-button")
    return rehearsal


def _check_playable(turn: Turn, rehearsal: Rehearsal) -> None:
    if not (play.beat_of(rehearsal, turn.services.scenes.get(rehearsal.scene)) or turn.has_model):
        raise Refusal("scene-gone" if rehearsal.scene else "scene-needs-model")


@routes.button(Retry)
def retry(turn: Turn, tap: Retry) -> None:
    again = play.once_more(_played(turn, tap.rehearsal_id, tap.exchange), turn.tx.now, tap.exchange)
    _check_playable(turn, again)
    opening.begin(turn, again, has_briefing=False)


@routes.button(MakeHarder)
def make_harder(turn: Turn, tap: MakeHarder) -> None:
    earlier = _played(turn, tap.rehearsal_id)
    again = play.harder(earlier, turn.tx.now, turn.services.scenes.get(earlier.scene))
    _check_playable(turn, again)
    told = turn.t("scene-hardest" if earlier.is_harder else "scene-harder")
    opening.begin(turn, replace(again, improvises=turn.has_model), told)


@routes.button(AddFixes)
def add_fixes(turn: Turn, tap: AddFixes) -> None:
    rehearsal = _played(turn, tap.rehearsal_id)
    added = debrief.add_fixes(
        turn.tx, turn.learner, rehearsal, lambda said: turn.t("fix-question", sentence=said)
    )
    turn.say(turn.t("fixes-added", count=added) if added else turn.t("fixes-known"))
