"""Times in a typed table: hours, numeric stamps, clocks in several columns, and series folded into a grid."""
