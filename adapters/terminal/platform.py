"""The same conversation, in a terminal. Buttons are numbered."""

import asyncio
import uuid
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from core.chat import Attachment, Button, Delivery, Incoming, Kind, Outgoing, RemoteFile, Style, kind_of_file
from core.clock import Clock
from core.errors import Refusal
from core.ports import SendLimits
from core.surrogates import mended_text

LOCAL_LEARNER = "terminal:local"
_STYLES = {
    Style.PLAIN: "",
    Style.BOLD: "bold",
    Style.ITALIC: "italic",
    Style.STRIKE: "strike red",
    Style.CODE: "cyan",
}
_CONTROL_CHARACTERS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])


def is_terminal(address: str) -> bool:
    return address.startswith("terminal")


class Terminal:
    limits: SendLimits | None = None

    def __init__(self, who: str, clock: Clock, console: Console, language: str = "en") -> None:
        # A platform name for each person, so that two terminals never take each other's messages.
        self.name = "terminal" if who == LOCAL_LEARNER else f"terminal@{who.replace(':', '/')}"
        self.chat = f"{self.name}:local"
        self.buttons: list[Button] = []
        self.downloads = Path()
        self._who, self._clock, self._console, self._language = who, clock, console, language
        self._expects_text = False
        self._draft = Live(console=console, transient=True, auto_refresh=False)

    def read(self, line: str) -> Incoming | None:
        """`:2` presses the second button. Unless text is expected, so do `2` and its label; Enter is `1`."""
        line = mended_text(line).strip()
        event = Incoming(
            f"terminal:{uuid.uuid4().hex}",
            Kind.TEXT,
            self._who,
            self.chat,
            self._clock.now(),
            language=self._language,
        )
        for number, button in enumerate(self.buttons, 1):
            by_name = line.casefold() in (str(number), button.label.casefold()) or (not line and number == 1)
            if line == f":{number}" or (by_name and not self._expects_text):
                return replace(event, kind=Kind.TAP, action=button.action)
        if line.startswith("/file "):
            name, _, caption = line.removeprefix("/file ").partition(" -- ")
            path = Path(name.strip().strip("'\"")).expanduser().absolute()
            size = path.stat().st_size if path.is_file() else 0
            return replace(
                event, kind=kind_of_file(path.name), text=caption, file=RemoteFile(str(path), path.name, size)
            )
        return replace(event, text=line) if line else None

    async def preview(self, chat: str, number: int, text: str, shown: str) -> str:
        if self._console.is_terminal:
            shown_text = mended_text(text).translate(_CONTROL_CHARACTERS)
            self._draft.start()
            self._draft.update(Text(f"{shown_text} …", "dim"), refresh=True)
        return ""

    async def send(self, message: Outgoing, outbox_id: int) -> Delivery:
        if message.reply.formulas:  # A terminal shows no picture, and the text has them in Unicode.
            return Delivery(str(outbox_id), self._clock.now())
        self._draft.stop()
        reply, shown = message.reply, Text()
        for span in reply.spans:
            text = span.text.translate(_CONTROL_CHARACTERS)
            # Without colour, a correction still has to show which words go.
            struck = span.style == Style.STRIKE and not self._console.is_terminal
            shown.append(f"~~{text}~~" if struck else text, _STYLES[span.style])
        if reply.attachment:
            shown.append(f"\n→ {self._save(reply.attachment)}")
        if reply.buttons or reply.expects_text:
            self.buttons = [button for row in reply.buttons for button in row]
        self._expects_text = reply.expects_text
        if reply.buttons:
            mark = ":" if reply.expects_text else ""
            labels = "  ".join(f"[{mark}{n}] {button.label}" for n, button in enumerate(self.buttons, 1))
            shown.append("\n" + labels.translate(_CONTROL_CHARACTERS), "dim")
        self._console.print(shown, end="\n\n", soft_wrap=True)
        return Delivery(str(outbox_id), self._clock.now())

    def _save(self, attachment: Attachment) -> Path:
        path, copy = self.downloads / attachment.name, 1
        while path.exists() and path.read_bytes() != attachment.content:
            copy += 1
            path = path.with_stem(f"{Path(attachment.name).stem}-{copy}")
        path.write_bytes(attachment.content)
        return path

    async def fetch(self, file: RemoteFile) -> bytes:
        try:
            return await asyncio.to_thread(Path(file.ref).read_bytes)
        except OSError as failure:
            raise Refusal("cannot-read", name=file.name, reason=failure.strerror or "") from None
