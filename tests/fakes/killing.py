"""A process that is killed just as it is about to change the disk."""

import itertools
import os
import signal
import sys

from bot.running.data_folder import recode_all
from core.vault import Vault


def recode_until_killed(folder, keys, encrypted, step):
    steps = itertools.count(1)

    def watch(event, arguments):
        changes = event in ("os.rename", "os.remove") or (event == "open" and arguments[1] in ("w", "r+"))
        if changes and str(arguments[0]).startswith(str(folder)) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    recode_all(folder, Vault(keys), encrypted=encrypted)
