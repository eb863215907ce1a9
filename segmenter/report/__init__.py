"""Comparisons and explanations as people read them: in the terminal, or as one HTML page."""
