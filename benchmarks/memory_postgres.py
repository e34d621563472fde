"""The memory row on PostgreSQL, without the database server's own.

Usage: tools/with-postgres python -m benchmarks.memory_postgres
"""

import sys
from functools import partial

from benchmarks import memory, postgres
from benchmarks.__main__ import report

if __name__ == "__main__":
    sys.exit(not report(memory.measure(url_of=partial(postgres.copied, "memory"))))
