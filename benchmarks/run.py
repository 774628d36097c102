"""Times Relator beside other programs, and checks that they agree. `make benchmark` builds them first."""

import subprocess
import sys
from statistics import mean

from tables import RELATOR, TABLES


def ask(command, questions):
    """The mean CPU seconds that a contestant takes, and its answers."""
    text = "".join(" ".join(map(str, question)) + "\n" for question in questions)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    replies = [line.split(" ", 1) for line in output.splitlines()]
    if len(replies) != len(questions):
        sys.exit(f"{command} gave {len(replies)} answers to {len(questions)} questions")
    return mean(float(seconds) for seconds, _ in replies), [answer.split() for _, answer in replies]


def measure(name, table):
    """Prints one table, and says whether every row meets its target."""
    print(f"\n{name}: CPU time per word; the target is {table.target}× {table.peer}\n")
    print(f"| Words | Relator, ms | {table.peer}, ms | Ratio |\n|---|---|---|---|")
    ratios = []
    for label, questions in table.rows():
        (ours, our_answers), (theirs, their_answers) = ask([RELATOR, name], questions), ask(table.command, questions)
        if our_answers != their_answers:
            sys.exit(f"Relator and {table.peer} disagree on {label}")
        ratios.append(theirs / ours)
        print(f"| {label} | {ours * 1e3:.3f} | {theirs * 1e3:,.1f} | {ratios[-1]:,.0f}× |", flush=True)
    print(f"\nAll answers agree. The least ratio is {min(ratios):,.0f}×.")
    return min(ratios) >= table.target


if __name__ == "__main__":
    names = sys.argv[1:] or list(TABLES)
    if unknown := set(names) - set(TABLES):
        sys.exit(f"no table is called {', '.join(sorted(unknown))}; there are {', '.join(TABLES)}")
    if missed := [name for name in names if not measure(name, TABLES[name])]:
        sys.exit(f"below the target: {', '.join(missed)}")
