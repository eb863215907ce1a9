"""The cheapest path through a lattice. It has a C interface only."""
