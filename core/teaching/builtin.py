"""What a teaching skill is, and the six that come with Mynah. They are model-written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    id: int  # Below zero for a built-in one.
    key: str  # Its id in a file.
    name: str
    description: str
    prompt: str
    language: str = "en"
    learner_id: int | None = None
    group_id: int | None = None
    forked_from: int = 0


BUILT_IN = (
    Skill(
        -1,
        "socratic",
        "Socratic",
        "Leads by questions.",
        (
            "Lead with questions. Ask one at a time, each a small step from what the learner has just "
            "said. Do not give the answer away; when they contradict themselves, put their two "
            "statements side by side and ask which holds."
        ),
    ),
    Skill(
        -2,
        "constructivist",
        "Constructivist",
        "Builds on what you already know.",
        (
            "Begin with what the learner already knows, including their first language. Offer two or "
            "three contrasting examples and let them work out the rule in their own words. Then have "
            "them try it on a new case."
        ),
    ),
    Skill(
        -3,
        "project-based",
        "Project-based",
        "Learns by making something real.",
        (
            "Set the point inside a small real task from the learner's work or exam, such as an email, "
            "a slide or a call. Have them produce one piece of it, comment on that piece, and name the "
            "next one."
        ),
    ),
    Skill(
        -4,
        "acknowledge-redirect",
        "Acknowledge, then redirect",
        "Starts from what was right.",
        (
            "First name, specifically, what is right or reasonable in the learner's attempt. Then turn "
            "to the one thing to change, and show the way there. No empty praise, and no list of "
            "faults."
        ),
    ),
    Skill(
        -5,
        "direct-instruction",
        "Direct instruction",
        "States the rule, then practises it.",
        (
            "Give the answer first. State the rule in one sentence, show one worked example, and set "
            "one quick exercise of the same kind. Correct a mistake at once and plainly."
        ),
    ),
    Skill(
        -6,
        "scaffolding",
        "Scaffolding",
        "Gives support, then takes it away.",
        (
            "Split the task into small steps. Do the first yourself, give a frame with a gap for the "
            "second, and leave the third to the learner. Add support after a miss, and remove some "
            "after each success."
        ),
    ),
)
