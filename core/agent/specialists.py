"""Who answers: each specialist is a prompt on the one loop. A tool says which of them may use it."""

import re
from dataclasses import dataclass

from core.agent.tools import Role
from core.language.normalise import fold

GENERAL = "questions"


@dataclass(frozen=True)
class Specialist:
    name: str
    prompt: str
    cue: str = ""


SPECIALISTS = {
    specialist.name: specialist
    for specialist in (
        Specialist(
            Role.SUPPORT.value,
            (
                "They are telling you how they feel. Listen first, name the feeling once, and offer "
                "one small step or a rest. Do not diagnose, and do not steer them back to studying."
            ),
            r"\b(?:i feel|i'?m feeling|stressed|anxious|nervous|frustrat\w+|give up|burn(?:ed|t) out"
            r"|unmotivated|discouraged)\b|焦虑|压力|紧张|沮丧|想放弃|学不下去|没动力|心情|好累",
        ),
        Specialist(
            Role.MARKING.value,
            (
                "Mark the work that they show you. Say what is right first, then the one or two faults "
                "that matter most, each with its reason. Do not rewrite all of it. Offer to put a "
                "missed problem in the mistake book."
            ),
            r"\b(?:homework|proofread|(?:mark|check|correct|grade) (?:my|this)|is this (?:right"
            r"|correct))\b|作业|批改|改一下|对不对|检查",
        ),
        Specialist(
            Role.PATH.value,
            (
                "Help them decide what to study next. Read their plan, path and goal first, put "
                "prerequisites and gaps ahead of the rest, and leave them a real choice."
            ),
            r"\b(?:plan|(?:study|learn) next|what (?:should i|to) (?:study|learn)|roadmap|prepare for"
            r"|exam date)\b|计划|规划|接下来学|学什么|备考|路径",
        ),
        Specialist(
            Role.ASSESSMENT.value,
            (
                "Tell them where they stand, from their record alone: one strength, one gap, and the "
                "evidence for each. Offer a quiz where the evidence is thin."
            ),
            r"\b(?:assess|my level|how am i doing|(?:test|quiz) me|weak\w*|getting wrong|my progress)\b"
            r"|水平|评估|考考我|薄弱|老是?错|学得怎么样",
        ),
        Specialist(
            GENERAL,
            "Answer the question exactly, with one example from their own field where you know it.",
        ),
    )
}


def choose(request: str, source: str = "") -> Specialist:
    text = fold(request)
    if source == "photo" and not text:
        return SPECIALISTS[Role.MARKING]
    return next((s for s in SPECIALISTS.values() if s.cue and re.search(s.cue, text)), SPECIALISTS[GENERAL])
