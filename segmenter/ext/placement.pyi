import numpy as np
from numpy.typing import NDArray

def chain(remainder: int, symbol: int) -> int:
    """The key of the word that is `symbol` and then the word with the id `remainder`."""

def perfect_hash(keys: NDArray[np.uint64]) -> tuple[NDArray[np.uint32], NDArray[np.int64], int]:
    """The pilots, each key's own slot, and the number of slots. Busy keys come first."""

def homes(tags: NDArray[np.uint32], span: int) -> NDArray[np.int64]:
    """The bucket of each bigram."""

def fill_buckets(buckets: NDArray[np.int64], bucket_count: int) -> NDArray[np.int64]:
    """Each item's place in its bucket, or -1 if earlier items have filled it."""
