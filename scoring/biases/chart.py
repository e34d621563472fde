"""What the profile chart shows, as plain data."""

from collections.abc import Sequence
from typing import Any

from scoring.biases.profile import Profile


def chart_data(
    profiles: Sequence[tuple[str, Profile]], title: str, subtitle: str
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("biases", ...)`: a row for each named bias."""
    rows = [
        {
            "name": name,
            "count": each.count,
            "provisional": each.provisional,
            "flagged": each.flagged,
            "pull": [each.pull.low, each.pull.value, each.pull.high] if each.pull else None,
        }
        for name, each in profiles
    ]
    return {"title": title, "subtitle": subtitle, "rows": rows}
