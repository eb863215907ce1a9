from collections.abc import Iterable

from .decoder import Decoder

class Graph:
    """The complete lattice of the sentence at `start`: up to whitespace or a full stop.

    Sentences are independent of each other. Costs are in nats, and an edge is named by its index.
    Every path opens and closes with a break, an edge of no width.
    """

    def __init__(
        self,
        decoder: Decoder,
        string: str,
        start: int,
        proposals: Iterable[tuple[int, int, str, float]] = (),
    ) -> None:
        """A proposal (start, end, word, cost) is one more edge, which reads that text as `word`.

        It is ignored if the word is not in the lexicon, or a rule joins or parts that text.
        """

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int:
        """Where the next sentence starts."""

    @property
    def cut(self) -> list[int]:
        """Where the words of `cut` end."""

    def edges(self) -> list[tuple[int, int, bool, bool, float, float, float]]:
        """(start, end, known, pruned, cost, spelling, payment), sorted by end.

        `cut` leaves out the pruned edges. `cost` is the word's without a bigram. `spelling` is
        that of an unknown word, a user word's discount or a proposal's cost. `payment` is for
        contradicted evidence, divided by the weight of the language model.
        """

    def proposed(self) -> dict[int, int]:
        """For each edge made from a proposal, that proposal's index."""

    def transition(self, previous: int, edge: int) -> float:
        """The language model's cost of `edge` after `previous`."""

    def best(self) -> tuple[float, list[int]]:
        """The cheapest path, by the Viterbi of `cut`."""

    def nbest(self, n: int, surcharge: float) -> list[tuple[float, list[int]]]:
        """The `n` cheapest paths when pruned edges cost `surcharge` more. Memory is n x edges."""

    def posteriors(self, scale: float) -> tuple[float, list[float]]:
        """The log of all paths' weight exp(-scale * cost), and each edge's share of it."""
