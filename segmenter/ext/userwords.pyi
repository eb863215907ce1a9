"""The values of a `WordSet` of user words."""

FORBIDDEN: int
PREFERRED: int
FORCED: int
