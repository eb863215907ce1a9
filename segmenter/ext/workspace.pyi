"""The pool of scratch memory. It has a C interface only."""
