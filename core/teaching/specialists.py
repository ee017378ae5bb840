"""Who answers: each specialist is a prompt and a set of tools on the one loop."""

import re
from dataclasses import dataclass

from core.language.normalise import fold

_EVERYONES = "search_cards study_state dictionary remember recall_memories search_history pause_for_distress"


@dataclass(frozen=True)
class Specialist:
    name: str
    prompt: str
    cue: str = ""
    own_tools: str = ""  # With none, it has them all.

    def may_use(self, tool: str) -> bool:
        return not self.own_tools or tool in f"{self.own_tools} {_EVERYONES}".split()


SPECIALISTS = {
    specialist.name: specialist
    for specialist in (
        Specialist(
            "support",
            (
                "They are telling you how they feel. Listen first, name the feeling once, and offer "
                "one small step or a rest. Do not diagnose, and do not steer them back to studying."
            ),
            r"\b(?:i feel|i'?m feeling|stressed|anxious|nervous|frustrat\w+|give up|burn(?:ed|t) out"
            r"|unmotivated|discouraged)\b|焦虑|压力|紧张|沮丧|想放弃|学不下去|没动力|心情|好累",
            "log_mood moods_and_notes save_note do_not_disturb todays_plan change_time",
        ),
        Specialist(
            "marking",
            (
                "Mark the work that they show you. Say what is right first, then the one or two faults "
                "that matter most, each with its reason. Do not rewrite all of it. Offer to put a "
                "missed problem in the mistake book."
            ),
            r"\b(?:homework|proofread|(?:mark|check|correct|grade) (?:my|this)|is this (?:right"
            r"|correct))\b|作业|批改|改一下|对不对|检查",
            "add_mistake add_card mistakes save_note",
        ),
        Specialist(
            "path",
            (
                "Help them decide what to study next. Read their plan, path and goal first, put "
                "prerequisites and gaps ahead of the rest, and leave them a real choice."
            ),
            r"\b(?:plan|(?:study|learn) next|what (?:should i|to) (?:study|learn)|roadmap|prepare for"
            r"|exam date)\b|计划|规划|接下来学|学什么|备考|路径",
            (
                "todays_plan learning_path learner_profile set_goal mark_block start_focus due_reviews "
                "weekly_report change_time schedule_review"
            ),
        ),
        Specialist(
            "assessment",
            (
                "Tell them where they stand, from their record alone: one strength, one gap, and the "
                "evidence for each. Offer a quiz where the evidence is thin."
            ),
            r"\b(?:assess|my level|how am i doing|(?:test|quiz) me|weak\w*|getting wrong|my progress)\b"
            r"|水平|评估|考考我|薄弱|老是?错|学得怎么样",
            "learner_profile mistakes weekly_report due_reviews start_quiz schedule_review",
        ),
        Specialist(
            "questions",
            "Answer the question exactly, with one example from their own field where you know it.",
        ),
    )
}


def choose(request: str, source: str = "") -> Specialist:
    text = fold(request)
    named = next((s.name for s in SPECIALISTS.values() if s.cue and re.search(s.cue, text)), "questions")
    return SPECIALISTS["marking" if source == "photo" and not text else named]
