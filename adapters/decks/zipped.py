"""Reading a zip file without letting it unpack to any size it likes."""

import io
import sys
import zipfile
import zlib

from core.errors import Refusal

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_UNPACKED = 1000 * 2**20
MOST_IN_A_MEMBER = 300 * 2**20
_ZSTANDARD = b"\x28\xb5\x2f\xfd"


class Zipped:
    def __init__(self, content: bytes) -> None:
        try:
            self._file = zipfile.ZipFile(io.BytesIO(content))
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            raise Refusal("package-broken") from None
        self.names = set(self._file.namelist())
        self.declared = sum(member.file_size for member in self._file.infolist())
        # Text packs well, but nothing real grows a thousandfold.
        self._room = min(MOST_UNPACKED, 50 * 2**20 + 100 * len(content))
        self._limit = self._room // 2**20
        if self.declared > self._room:
            raise Refusal("unpacks-too-big", limit=self._limit)

    def read(self, name: str) -> bytes:
        """Anki's current format compresses each member once more, so the declared sizes prove nothing."""
        most = min(self._room, MOST_IN_A_MEMBER)
        try:
            with self._file.open(name) as member:
                content = member.read(most + 1)
            if content.startswith(_ZSTANDARD):
                with zstd.open(io.BytesIO(content)) as stream:
                    unpacked = bytearray()
                    while len(unpacked) <= most and (piece := stream.read(2**18)):
                        unpacked += piece
                content = bytes(unpacked)
        except (
            zipfile.BadZipFile,
            zlib.error,
            zstd.ZstdError,
            KeyError,
            RuntimeError,
            EOFError,
            OSError,
        ):
            raise Refusal("package-broken") from None
        if len(content) > most:
            raise Refusal("unpacks-too-big", limit=min(self._limit, MOST_IN_A_MEMBER // 2**20))
        self._room -= len(content)
        return content
