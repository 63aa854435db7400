"""Compression: a network with a narrow middle layer learns to give its inputs back."""
