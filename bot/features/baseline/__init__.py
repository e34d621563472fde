"""The Baseline: a statistical model that forecasts as a guest, for a team to beat."""
