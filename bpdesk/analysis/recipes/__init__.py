"""The search for recipes, and for the experiments to run next."""
