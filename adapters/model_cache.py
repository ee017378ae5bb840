"""Where converted models are kept: beside the hub's own cache, and shared by every installation of this
user."""

import re
from pathlib import Path


def converted_folder(name: str) -> Path:
    from huggingface_hub import constants

    if not name.strip("."):  # As they stand, . and .. would name the cache's own folders.
        name = str(Path(name).resolve())
    return Path(constants.HF_ASSETS_CACHE) / "mynah" / re.sub(r"[^\w.-]", "--", name)
