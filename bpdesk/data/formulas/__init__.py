"""The formula language, the columns that it makes in a table, and the inputs that a model computes with it."""
