"""How far a prediction can be trusted: intervals, extrapolation and calibration."""
