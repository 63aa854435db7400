"""The results of a forecast, and forecasting ahead."""
