"""Opening a model in ONNX Runtime."""

from pathlib import Path
from typing import Any


def open_session(model: Path, threads: int = 0) -> Any:
    """0 threads is one for each core. Idle ones do not spin, since other models need the cores."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Its arena would keep, for good, all that the longest note ever needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
