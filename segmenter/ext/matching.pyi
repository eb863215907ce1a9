"""Finding users' words in a block. It has a C interface only."""
