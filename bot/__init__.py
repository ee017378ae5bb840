import os

import core  # noqa: F401  It keeps the names of earlier releases working.

# Before the libraries load: their idle threads would spin, on cores that `adapters.cores` shares out.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
