"""A desktop workbench for back-propagation neural networks."""

__version__ = "0.1.0"
