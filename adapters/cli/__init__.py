"""The `likelier` command: reads settings and wires everything together."""

import os

# Our arrays are small, and after each product OpenBLAS's spare threads would spin on other cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
