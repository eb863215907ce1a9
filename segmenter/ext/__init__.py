"""The compiled kernel. Its sources are in the top-level `ext` folder."""
