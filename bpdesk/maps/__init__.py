"""A model over an area: rasters and tables of cells in, grades and rasters out."""
