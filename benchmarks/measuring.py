"""Running the programs that are compared, in turns, and laying out what they measure.

A measurement has the fields of `trainer bench --json`.
"""

import json
import subprocess
import sys
from contextlib import ExitStack

BUILT = "target/benchmarks"


class Failed(Exception):
    """A program gave no answer, or a wrong one."""


class Table:
    def __init__(self, *header):
        self.rows, self.missed = [header], []

    def add(self, *cells):
        self.rows.append(cells)

    def target(self, row, target, is_met):
        """The cell that says whether `row` meets its `target`."""
        self.missed += [] if is_met else [row]
        return f"{target}: {'met' if is_met else '**missed**'}"

    def ratio_target(self, row, ratio, least):
        return self.target(row, f"≥ {least}×", ratio >= least)

    def __str__(self):
        lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in self.rows]
        return "\n".join([lines[0], "|---" * len(self.rows[0]) + "|", *lines[1:]])


def figure(value):
    """Three significant digits."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"


def megabytes(measurement):
    return f"{measurement['peak_bytes'] / 1e6:,.0f}"


def output_of(command, text=None, statuses=(0,)):
    ran = subprocess.run(command, input=text, capture_output=True, text=True)
    if ran.returncode not in statuses:
        raise Failed(f"{' '.join(command)}\n{ran.stdout}{ran.stderr}")
    return ran.stdout


def trainer(options, *arguments, statuses=(0,)):
    """The lines of JSON that a command prints."""
    command = [options.trainer, *map(str, arguments), "--json", f"--threads={options.threads}"]
    return [json.loads(line) for line in output_of(command, statuses=statuses).splitlines()]


def assignments(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


class Relator:
    """A case of `trainer bench`, in a new process each time."""

    def __init__(self, options, case, settings=None):
        flags = [f"--device={options.device}", f"--seconds={options.seconds}", *assignments(settings or {})]
        self.measure = lambda: trainer(options, "bench", case, *flags)[0]

    def start(self, _):
        pass


class Server:
    """A program that says when it is ready, and then answers each line of JSON with one."""

    def __init__(self, *command):
        self.command = command

    def __enter__(self):
        self.process = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.greeting = self.read()
        return self

    def __exit__(self, *error):
        self.process.__exit__(*error)

    def read(self):
        if not (line := self.process.stdout.readline()):
            raise Failed(f"{' '.join(self.command)} stopped")
        return json.loads(line)

    def ask(self, request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        if "error" in (answer := self.read()):
            raise Failed(answer["error"])
        return answer


class Peer:
    """A script in contestants/. It stays warm from one repeat to the next."""

    def __init__(self, options, script, **work):
        self.server = Server(sys.executable, "-B", f"benchmarks/contestants/{script}.py")
        self.work = {"device": options.device, "threads": options.threads, "seconds": options.seconds, **work}

    def start(self, stack):
        stack.enter_context(self.server)

    def measure(self):
        return self.server.ask(self.work)


def in_turns(options, contestants, optional=()):
    """The median repeat of each contestant, by name, with its `rate` and its very first step. One runs at a time.

    An `optional` contestant that fails is left out.
    """
    repeats = {name: [] for name in contestants}
    with ExitStack() as stack:
        for contestant in contestants.values():
            contestant.start(stack)
        for _ in range(options.repeats):
            for name, runs in list(repeats.items()):
                try:
                    measured = contestants[name].measure()
                except Failed as failure:
                    if name not in optional:
                        raise
                    print(f"{name} is left out: {failure}", file=sys.stderr)
                    del repeats[name]
                else:
                    runs.append({**measured, "rate": measured["count"] / measured[options.clock]})

    def median(runs):
        middle = sorted(runs, key=lambda run: run["rate"])[len(runs) // 2]
        return {**middle, "first_step_seconds": runs[0].get("first_step_seconds")}

    return {name: median(runs) for name, runs in repeats.items()}
