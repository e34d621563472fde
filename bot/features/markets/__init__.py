"""Following a prediction market, as a guest beside the team."""
