"""Seeded words for the programs that are compared."""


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
