"""The exact algorithms beside other programs, whose answers must be the same."""

import sys
from random import Random
from statistics import mean

from measuring import BUILT, Failed, Table, figure, output_of
from words import bs12_word, random_braid, tangled, trivial_braid

RELATOR = "target/release/examples/contestant"
CURVER = [sys.executable, "benchmarks/contestants/with_curver.py"]
LIBBRAIDING = [f"{BUILT}/with_libbraiding"]
GAP = ["gap", "-q", "-A", "--quitonbreak", "benchmarks/contestants/with_gap.g"]
# The seconds that the paper on WPNet reports for an epoch's triplets (section 3.1.1), on its own machine.
PAPERS_SECONDS = {"bs12": 9.07, "artin101": 35.132}
EPOCH = 8192


def ask(command, questions):
    """The mean CPU seconds that a contestant takes, and its answers."""
    text = "".join(" ".join(map(str, question)) + "\n" for question in questions)
    replies = [line.split(" ", 1) for line in output_of(command, text).splitlines()]
    if len(replies) != len(questions):
        raise Failed(f"{command} gave {len(replies)} answers to {len(questions)} questions")
    return mean(float(seconds) for seconds, _ in replies), [answer.split() for _, answer in replies]


def add(table, row, ours, theirs, least):
    target = table.ratio_target(row, theirs / ours, least)
    table.add(row, figure(ours * 1e3), figure(theirs * 1e3), f"{figure(theirs / ours)}×", target)


def compare(table, row, problem, peer, least, questions):
    (ours, our_answers), (theirs, their_answers) = ask([RELATOR, problem], questions), ask(peer, questions)
    if our_answers != their_answers:
        raise Failed(f"Relator and {peer} disagree on {row}")
    add(table, row, ours, theirs, least)


def braids(problem, name, peer, least):
    table, random = Table("Crossings, strands", "Relator, ms", name, "Ratio", "Target"), Random(0)
    for crossings, count in [(1_000, 5), (10_000, 1)]:
        for strands in [4, 8, 16]:
            for kind, draw in [("random", random_braid), ("trivial", trivial_braid)]:
                words = [[strands, *draw(random, strands, crossings)] for _ in range(count)]
                compare(table, f"{crossings:,}, {strands}, {kind}", problem, peer, least, words)
    return table


def triviality(_):
    return braids("triviality", "curver", CURVER, 100)


def normal_form(_):
    return braids("normal-form", "libbraiding", LIBBRAIDING, 10)


def bs12(_):
    table, random = Table("Letters in each word", "Relator, ms", "GAP", "Ratio", "Target"), Random(0)
    for letters in [1_000, 10_000]:
        unrelated = [[*bs12_word(random, letters), 0, *bs12_word(random, letters)] for _ in range(10)]
        bases = [bs12_word(random, letters // 2) for _ in range(10)]
        equal = [[*tangled(random, base, letters), 0, *tangled(random, base, letters)] for base in bases]
        for row, pairs in [(f"{letters:,}, random", unrelated), (f"{letters:,}, equal", equal)]:
            compare(table, row, "bs12", GAP, 100, pairs)
    return table


def triplets(_):
    table = Table("Group", "Relator, ms", "The paper, on its own machine", "Ratio", "Target")
    for number, (group, theirs) in enumerate(PAPERS_SECONDS.items()):
        ours, [[drawn]] = ask([RELATOR, "triplets"], [[number, EPOCH]])
        if int(drawn) != EPOCH:
            raise Failed(f"only {drawn} triplets were drawn in {group}")
        add(table, f"`{group}`", ours, theirs, 100)
    return table
