"""What a release offered keeps working. Adding passes, and taking away fails."""

import pytest

from adapters.discord.render import action_of
from tools.release import declared, outputs, python_names
from tools.release.recording import recordings
from tools.release.requests import Request, rehearsing
from tools.release.signatures import breach_of


def assert_none(faults):
    listed = sorted(faults)
    assert not listed, "\n  ".join(["The release offered these, and they no longer work:", *listed])


def test_a_release_is_recorded():
    assert recordings()


def test_commands_and_the_names_in_stored_rows(release):
    assert_none(release.listed("chat") - set(declared.chat_names()))


async def test_every_command_and_button_is_still_answered(release, reopened):
    with rehearsing(reopened) as rehearsal:
        requests = map(Request.parse, sorted(release.listed("requests")))
        faults = {request: await rehearsal.fault_in(request) for request in requests}
    assert_none(f"{request.content}: {fault}" for request, fault in faults.items() if fault)


def test_buttons_sent_on_discord_carry_the_same_payloads(release):
    sent = release.scene["discord_buttons"]
    assert_none(custom_id for custom_id, payload in sent.items() if action_of(custom_id) != payload)


def test_cli_commands_arguments_and_flags(release):
    recorded, today = release.listed("cli"), set(declared.cli_usage())
    gone = [line for line in recorded - today if declared.REQUIRES not in line]
    stricter = [line for line in today - recorded if line.partition(declared.REQUIRES)[0] in recorded]
    assert_none(gone + stricter)


def test_json_keys(release, database, tmp_path):
    assert_none(release.listed("json") - outputs.cli_keys(tmp_path, release.scene["teacher"]))


async def test_routes_health_and_metrics(release, reopened):
    assert_none(release.listed("http") - await outputs.http_surface(reopened.services))


def test_settings_and_their_defaults(release):
    assert_none(release.listed("settings") - set(declared.settings()))


def test_python_names_and_parameters(release):
    assert_none(
        f"{line}: {fault}" for line in release.listed("python") if (fault := python_names.fault_in(line))
    )


@pytest.mark.parametrize(
    ("recorded", "today", "holds"),
    [
        ("(a, b=...)", lambda a, b=1, c=2, *, d=3: None, True),
        ("(a, *, b)", lambda a=1, c=2, b=3: None, True),
        ("(a, /, *rest, **named)", lambda x, *more, **others: None, True),
        ("(a, b)", lambda b, a: None, False),
        ("(a, b)", lambda a, c: None, False),
        ("(a, b)", lambda a, *, b: None, False),
        ("(a, b)", lambda a, b, /: None, False),
        ("(a, b=...)", lambda a, b: None, False),
        ("(a)", lambda a, *, b: None, False),
        ("(a, *rest)", lambda a, b=1, *rest: None, False),
        ("(a, **named)", lambda a: None, False),
        ("(a) async", lambda a: None, False),
    ],
)
def test_which_changes_of_parameters_break_a_caller(recorded, today, holds):
    assert (breach_of(recorded, today) is None) == holds
