"""The word lattice of a block. It has a C interface only."""
