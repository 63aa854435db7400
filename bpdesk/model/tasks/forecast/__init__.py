"""Forecasting: a series becomes a table of lags, a network learns one step, and the steps are chained."""
