"""Usage: python -m benchmarks [ROW ...]. Exits with 1 if a target is missed."""

import subprocess
import sys
from importlib import import_module

from benchmarks.result import Result

ROWS = (
    *("answers", "latency", "fairness", "binning", "chart", "parsing"),
    *("growth", "long_record", "prompts", "memory", "web"),
)


def describe(result: Result) -> str:
    target = f"≥ {result.at_least}" if result.at_least else f"≤ {result.at_most}"
    figures = f"{result.figure:,.4g} against {result.baseline:,.4g} {result.unit}"
    verdict = "holds" if result.holds else "MISSED"
    remarks = "".join(f"\n    {each}" for each in (result.fault, result.note) if each)
    return f"{verdict:6} {result.ratio:6.2f}× ({target})  {result.work}: {figures}{remarks}"


def report(results: list[Result]) -> bool:
    """Print them, and return whether all hold."""
    for result in results:
        print(describe(result), flush=True)
    return all(result.holds for result in results)


def main(rows: list[str]) -> int:
    if unknown := set(rows) - set(ROWS):
        print(f"There is no row {unknown.pop()}. There are: {', '.join(ROWS)}.", file=sys.stderr)
        return 2
    if len(rows) == 1:
        return int(not report(import_module(f"benchmarks.{rows[0]}").measure()))
    # A process for each, so that no row inherits another's imports or heap.
    command = [sys.executable, "-m", "benchmarks"]
    return max(subprocess.run([*command, row], check=False).returncode for row in rows or ROWS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
