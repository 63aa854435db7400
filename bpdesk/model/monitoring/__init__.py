"""Whether a model still holds: new rows with answers, beside what its held-out rows promised."""
