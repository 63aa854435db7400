"""From settings and a table to a model that predicts in the user's units."""
