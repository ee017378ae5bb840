"""Several files sent at once. Photos make one question, other files go one by one, and the rest is named."""

from dataclasses import replace

from adapters.decks.cells import check_size
from bot.routing import forms
from bot.routing.turn import Handler, Turn
from core.chat import Enclosure, Incoming, Kind, lines, shorten, with_files
from core.errors import Refusal

MOST_PHOTOS = 10


def _holding(event: Incoming, files: list[Enclosure], number: int) -> Incoming:
    return replace(with_files(event, files), id=f"{event.id}/{number}", album="")


def _check(turn: Turn, file: Enclosure, alike: int) -> None:
    """`alike` files of its kind have been taken already."""
    if file.file is None:
        raise Refusal("album-unusable")
    check_size(file.file.size)
    is_for_a_form = forms.accepting(turn, Kind.PHOTO) is not None
    if alike and (file.kind == Kind.VOICE or (file.kind == Kind.PHOTO and is_for_a_form)):
        raise Refusal("album-one-at-a-time")
    if file.kind == Kind.PHOTO and alike >= MOST_PHOTOS:
        raise Refusal("album-one-at-a-time")


def _sort_out(turn: Turn, files: dict[int, Enclosure]) -> tuple[list[list[int]], dict[int, Refusal]]:
    """The numbers of the files that make up each request, and why any other is left out."""
    taken: list[int] = []
    left: dict[int, Refusal] = {}
    for number, file in files.items():
        try:
            _check(turn, file, sum(files[earlier].kind == file.kind for earlier in taken))
            taken.append(number)
        except Refusal as refusal:
            left[number] = refusal
    photos = [number for number in taken if files[number].kind == Kind.PHOTO]
    singles = [[number] for number in taken if number not in photos]
    return ([photos, *singles] if photos else singles), left


def _explain(turn: Turn, number: int, file: Enclosure, refusal: Refusal) -> str:
    name = shorten(file.file.name, 60) if file.file else ""
    label = name or turn.t("album-item", number=number)
    return turn.t("labelled", label=label, value=turn.t.refusal(refusal))


def share_out(turn: Turn, route: Handler) -> None:
    album = turn.event
    files = dict(enumerate([Enclosure(album.kind, album.file), *album.others], 1))
    requests, left = _sort_out(turn, files)
    for numbers in requests:
        turn.event = _holding(album, [files[number] for number in numbers], numbers[0])
        try:
            with turn.all_or_nothing():
                route(turn)
        except Refusal as refusal:
            left |= dict.fromkeys(numbers, refusal)
    turn.event = album
    if left:
        reasons = (_explain(turn, number, files[number], left[number]) for number in sorted(left))
        turn.say(lines(turn.t("album-left-out", count=len(left), total=len(files)), *reasons))
