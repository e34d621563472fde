"""The four forms of question that are like forecasting, made from `tables/histories.csv`."""
