"""What search mode adds to a token. It has a C interface only."""
