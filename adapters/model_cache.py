"""Where converted models are kept: beside the hub's own cache, and shared by every installation of this
user."""

import re
from pathlib import Path


def converted_folder(name: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_ASSETS_CACHE) / "mynah" / re.sub(r"[^\w.-]", "--", name)
