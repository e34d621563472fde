"""Each row of docs/speed.md, beside its baseline. `make bench` runs them."""
