"""The Pythons and systems that Mynah is installed on. It imports nothing of ours, so make can ask first."""

import platform
import sys

OLDEST = (3, 11)
NEWEST = (3, 14)
# Those for which the speech and text engines publish builds. Linux must have glibc.
SYSTEMS = {"Linux": ("x86_64", "aarch64"), "Darwin": ("arm64",), "Windows": ("AMD64",)}


def objection(version: "tuple[int, ...]", system: str, processor: str) -> str:
    """Empty if there is none."""
    if not OLDEST <= version[:2] <= NEWEST:
        return (
            f"Mynah needs Python {OLDEST[0]}.{OLDEST[1]} to {NEWEST[0]}.{NEWEST[1]}, and this is "
            f"{version[0]}.{version[1]}. Name another, as in: make run PYTHON=python3.{NEWEST[1]}"
        )
    if processor not in SYSTEMS.get(system, ()) or sys.maxsize < 2**32:
        return (
            "Mynah needs 64-bit Python on Linux (x86-64 or Arm), macOS (Apple silicon) or Windows (x86-64), "
            f"and this is {system} on {processor}."
        )
    return ""


def check() -> None:
    if fault := objection(sys.version_info[:2], platform.system(), platform.machine()):
        sys.exit(fault)


if __name__ == "__main__":
    check()
