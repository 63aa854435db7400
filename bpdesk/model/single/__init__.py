"""One classical network in place of an ensemble: "One network" beside Train, and Simplify in an export."""
