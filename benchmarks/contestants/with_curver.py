"""Triviality by curver: a braid is trivial if it fixes a triangulation and has exponent sum 0."""

import sys
import time

import curver

for line in sys.stdin:
    strands, *word = map(int, line.split())
    sphere = curver.load(0, strands + 1)
    crossings = {index: sphere(f"s_{index - 1}") for index in range(1, strands)}
    crossings.update({-index: crossing.inverse() for index, crossing in crossings.items()})
    image = arcs = sphere.triangulation.as_lamination()

    start = time.process_time()
    for letter in word:
        image = crossings[letter](image)
    trivial = image == arcs and 2 * sum(letter > 0 for letter in word) == len(word)
    print(time.process_time() - start, str(trivial).lower())
