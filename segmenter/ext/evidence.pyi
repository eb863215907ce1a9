"""The log-odds of each gap. It has a C interface only."""
