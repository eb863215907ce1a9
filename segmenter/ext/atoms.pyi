"""The stretches of text that are never cut. It has a C interface only."""
