"""The extracted tables: one CSV file for each subject, one value on each line."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, fields
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
TABLES = HERE / "tables"


@dataclass(frozen=True)
class Fact:
    """One value. An id such as `arsenal@2013` is one occasion of the entity `arsenal`."""

    id: str
    name: str
    column: str
    value: float | str
    year: int | None = None
    tags: str = ""

    @property
    def number(self) -> float:
        return float(self.value)


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", letters.lower().replace("'", "")).strip("-")


def write(table: str, facts: Iterable[Fact]) -> None:
    with (TABLES / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(field.name for field in fields(Fact))
        for fact in sorted(facts, key=lambda each: (each.id, each.column)):
            writer.writerow(
                f"{cell:.10g}" if isinstance(cell, float) else cell for cell in astuple(fact)
            )


def read(table: str) -> Iterator[Fact]:
    with (TABLES / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            value = float(row["value"]) if re.match(r"-?\d", row["value"]) else row["value"]
            year = int(row["year"]) if row["year"] else None
            yield Fact(row["id"], row["name"], row["column"], value, year, row["tags"])


def significant(value: float, figures: int) -> float:
    return float(f"{value:.{figures}g}")


def lines(path: Path) -> list[str]:
    """Return a list file's lines, without comments and blanks."""
    return [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]


@dataclass(frozen=True)
class History:
    """Values at even steps, with no gaps. `region` is a country's continent."""

    column: str
    id: str
    name: str
    region: str
    values: Mapping[int, float]


def write_histories(histories: Iterable[History]) -> None:
    with (TABLES / "histories.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("column", "id", "name", "region", "first_year", "step", "values"))
        for each in sorted(histories, key=lambda each: (each.column, each.id)):
            values = " ".join(f"{significant(value, 4):g}" for value in each.values.values())
            first, second, *_ = each.values
            writer.writerow((*astuple(each)[:4], first, second - first, values))


@cache
def histories(column: str) -> dict[str, History]:
    with (TABLES / "histories.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["id"]: History(
                column,
                row["id"],
                row["name"],
                row["region"],
                {
                    int(row["first_year"]) + place * int(row["step"]): float(value)
                    for place, value in enumerate(row["values"].split())
                },
            )
            for row in csv.DictReader(file)
            if row["column"] == column
        }
