"""What is measured: seeded words, and the program that Relator is compared with on them."""

import sys
from random import Random
from typing import Callable, NamedTuple

RELATOR = "target/release/examples/contestant"


class Table(NamedTuple):
    peer: str
    command: list
    target: float  # The least ratio of the peer's time to Relator's.
    rows: Callable  # Yields each row's label and questions.


def inverse(word):
    return [-letter for letter in reversed(word)]


def random_braid(random, strands, crossings):
    """Freely reduced, and with exponent sum 0 if the crossings are even, so that neither gives it away."""
    signs = [(-1) ** place for place in range(crossings)]
    while True:
        random.shuffle(signs)
        word = []
        for sign in signs:
            choices = [sign * index for index in range(1, strands) if word[-1:] != [-sign * index]]
            word.append(random.choice(choices))
        if word[0] != -word[-1]:
            return word


def trivial_braid(random, strands, crossings):
    """w Δ w'⁻¹ Δ⁻¹, where w' is w turned over. Free cancellation leaves nearly all of it."""
    twist = [index for last in range(1, strands) for index in range(last, 0, -1)]
    word = random_braid(random, strands, crossings // 2 - len(twist))
    turned = [(strands if letter > 0 else -strands) - letter for letter in word]
    return word + twist + inverse(turned) + inverse(twist)


def braid_rows():
    random = Random(0)
    for crossings, count in [(1_000, 5), (10_000, 1)]:
        for strands in [4, 8, 16]:
            for kind, draw in [("random", random_braid), ("trivial", trivial_braid)]:
                words = [[strands, *draw(random, strands, crossings)] for _ in range(count)]
                yield f"{crossings:,} crossings, {strands} strands, {kind}", words


def bs12_word(random, letters):
    word = []
    while len(word) < letters:
        word.append(random.choice([letter for letter in [1, -1, 2, -2] if word[-1:] != [-letter]]))
    return word


def tangled(random, word, letters):
    """`word` with the relator of BS(1,2) inserted at random until it has `letters` letters."""
    word = list(word)
    while len(word) < letters:
        relator, turn, at = [2, 1, -2, -1, -1], random.randrange(5), random.randrange(len(word) + 1)
        relator = relator[turn:] + relator[:turn]
        word[at:at] = random.choice([relator, inverse(relator)])
    return word


def bs12_rows():
    random = Random(0)
    for letters in [1_000, 10_000]:
        pairs = [[*bs12_word(random, letters), 0, *bs12_word(random, letters)] for _ in range(10)]
        yield f"two of {letters:,} letters, random", pairs
        bases = [bs12_word(random, letters // 2) for _ in range(10)]
        pairs = [[*tangled(random, base, letters), 0, *tangled(random, base, letters)] for base in bases]
        yield f"two of {letters:,} letters, equal", pairs


def triplet_rows():
    """A question is a group's number and a count of triplets."""
    return [(f"8,192 triplets, {group}", [[number, 8192]]) for number, group in enumerate(["bs12", "artin101"])]


TABLES = {
    "triviality": Table("curver", [sys.executable, "benchmarks/contestants/with_curver.py"], 100, braid_rows),
    "normal-form": Table("libbraiding", ["target/benchmarks/with_libbraiding"], 10, braid_rows),
    "bs12": Table("GAP", ["gap", "-q", "-A", "--quitonbreak", "benchmarks/contestants/with_gap.g"], 100, bs12_rows),
    "triplets": Table("the paper", [sys.executable, "benchmarks/contestants/as_published.py"], 100, triplet_rows),
}
