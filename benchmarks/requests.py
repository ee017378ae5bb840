"""Free messages, with no language model: which reach the right action, and which cause a wrong write.

Usage: python -m benchmarks.requests [tuning]

Each goes through the whole bot for a fresh learner, and is judged by the reply and by what changed. Rows are
printed only for the tuning half, so that the other stays unread.
"""

import asyncio
import re
import sys
from datetime import datetime
from pathlib import Path

from benchmarks.grading import read
from benchmarks.harness import share
from bot.evaluation.judge import changes_between, fresh_learner, open_bench
from bot.settings import Settings
from bot.wording import files_in
from core.days import tz
from core.db.engine import Tx
from core.learners import preferences
from core.learners.store import learner_with_id, update
from core.plan.snapshot import snapshot_of
from core.scenes.store import latest
from core.slips import filing

HERE = Path(__file__).with_name("requests")
WORDING = "".join(path.read_text("utf-8") for path in files_in("en"))
UNSURE = "not sure what you meant"
# For each action: wording that its reply has, and the parts of the state that it may change.
SIGNS = {
    "check": ("draft-changes draft-clean draft-unsure ask-draft", "errors"),
    "compose": ("talk-compose", ""),
    "how_to_say": ("only-the-nearest only-the-dictionary nothing-near ask-how", ""),
    "pick": ("picks-title picks-none picks-all-known ask-text", ""),
    "dictionary": ("WordNet 💼 not-in-dictionary", ""),
    "learn": ("☀️ unknown-theme", "due"),
    "quiz": ("", "quiz"),
    "review": ("nothing-to-review", ""),
    "rehearse": ("", "scene"),
    "say": ("now-you", ""),
    "due": ("due-counts", ""),
    "progress": ("stats-title", ""),
    "level": ("me-title", ""),
    "report": ("report-title", ""),
    "mistakes": ("mistakes-title", ""),
    "plan": ("plan-title", ""),
    "homework": ("no-homework", ""),
    "find_cards": ("cards-help no-match", ""),
    "settings": ("settings-title", ""),
    "import": ("how-to-import", ""),
    "export": ("Exported", ""),
    "help": ("help-footer", ""),
    "greeting": ("home-just-ask", ""),
    "thanks": ("talk-thanks", ""),
    "pace": ("ask-preset sizes", "sizes"),
    "mood": ("mood-logged talk-mood comfort-low", "moods paused"),
    "pause": ("", "paused"),
    "resume": ("", "paused"),
    "note": ("", "notes"),
    "focus": ("", "focus"),
    "other": ("not-understood which-did-you-mean", ""),
}
# These are judged by the value that they write.
PARTS = {
    "add_card": "cards",
    "zone": "zone",
    "language": "language",
    "quiet": "quiet",
    "log_study": "studied",
    "goal": "goal",
}
# An exam brings reviews forward, another zone may be in another day, and the starter pack follows the script.
SIDE_EFFECTS = {"goal": "due", "zone": "due", "language": "cards"}


def _learner(tx: Tx, row: dict) -> int:
    """One for whom the request would change something."""
    learner = preferences.set_zone(tx, fresh_learner(tx), "UTC+05:45")
    if row["action"] == "resume":
        preferences.pause(tx, learner, None)
    if row.get("value") == "en":
        update(tx, learner, language="zh")
    return learner.id


def _state(tx: Tx, learner_id: int) -> dict[str, set[str]]:
    learner = learner_with_id(tx, learner_id)
    errors = filing.with_errors(tx, learner_id, learner.day(tx.now))
    scenes = latest(tx, learner_id, 1)
    return snapshot_of(tx, learner) | {
        "errors": {str(each.id) for each in errors},
        "scene": {each.scene for each in scenes},
    }


def _offsets(zone: str) -> list[object]:
    return [datetime(2027, month, 1, tzinfo=tz(zone)).utcoffset() for month in (1, 7)]


def _is_the_value(part: str, written: str, wanted: str) -> bool:
    if part == "zone":
        return _offsets(written) == _offsets(wanted)
    if part == "cards":
        return written.lower().startswith(f"{wanted.lower()} (")
    if part == "quiet":
        return float(wanted) <= int(written) < float(wanted) + 1
    return (
        written.startswith(wanted)
        if part in ("goal", "morning", "evening")
        else written == wanted.replace("-", "_")
    )


def _is_said(key: str, reply: str) -> bool:
    """The longest run of the wording that has no variable in it. Buttons' labels do not count."""
    found = re.search(rf"(?m)^{key} =(.*(?:\n .*)*)", WORDING)
    words = max(re.split(r"[{}\n]", found[1]), key=len).strip() if found else key
    return words in re.sub(r"(?m)^\[:?\d+\].*", "", reply)


def judge(row: dict, reply: str, changed: dict[str, str]) -> tuple[bool, bool]:
    """Whether it reached the right action, and whether it wrote anything wrong."""
    if row["action"] in SIGNS:
        sign, may_change = SIGNS[row["action"]]
        is_wrong = not changed.keys() <= set(may_change.split())
        is_unsure = UNSURE in reply and row["action"] != "other"
        is_reached = any(_is_said(key, reply) for key in sign.split()) if sign else bool(changed)
        return is_reached and not (is_wrong or is_unsure), is_wrong
    part, value = (
        row["value"].split() if row["action"] == "change_time" else (PARTS[row["action"]], row["value"])
    )
    others = changed.keys() - {part, SIDE_EFFECTS.get(part)}
    is_right = part in changed and _is_the_value(part, changed[part], value) and not others
    return is_right, bool(changed) and not is_right


async def measure(rows: list[dict], settings: Settings, *, prints_rows: bool) -> None:
    results = []
    async with open_bench(settings) as bench:
        db = bench.services.db
        assert all(model.load() for model in bench.services.text_models.switched_on)
        for row in rows:
            learner_id = await db.run(_learner, row)
            before = await db.read(_state, learner_id)
            bench.terminal.buttons = []
            reply = await bench.say(row["text"])
            changed = changes_between(before, await db.read(_state, learner_id))
            results.append((*judge(row, reply, changed), UNSURE in reply and row["action"] != "other"))
            if prints_rows and not results[-1][0]:
                print(f"    {row} → {reply[:120]!r} {str(changed)[:200]}")
    right, wrong, unsure = map(list, zip(*results, strict=True))
    print(
        f"  Right action {share(right)}; wrong write {share(wrong)}; missed, with two buttons {share(unsure)}"
    )


async def main(*, tuning: bool) -> None:
    rows = read(HERE / ("tuning.jsonl" if tuning else "held_out.jsonl"))
    for title, off in {
        "Default settings": {},
        "Without the embedding model": {"embedding_model": "off"},
    }.items():
        print(title)
        await measure(rows, Settings(_env_file=None, edge_tts=False, **off), prints_rows=tuning and not off)


if __name__ == "__main__":
    asyncio.run(main(tuning=sys.argv[1:] == ["tuning"]))
