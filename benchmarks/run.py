"""Times Relator beside other programs, and prints the tables of docs/performance.md. See README.md."""

import argparse
import os
import re
import sys
import traceback
from pathlib import Path

from measuring import Failed
from tables import algebra, commands, machine, networks, page, race

MANUAL = Path("docs/performance.md")
NETWORKS = {"training": networks.training, "generation": networks.generation, "wpnet": networks.wpnet}
ON_A_GPU = {"machine": machine.table, **NETWORKS, "race": race.table}
ON_A_CPU = {
    "machine": machine.table,
    **NETWORKS,
    "words": networks.words,
    "batches": networks.batches,
    "commands": commands.table,
    "onnx": page.beside_onnx,
    "page": page.jobs,
    "triviality": algebra.triviality,
    "normal-form": algebra.normal_form,
    "bs12": algebra.bs12,
    "triplets": algebra.triplets,
}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"from {', '.join({**ON_A_CPU, **ON_A_GPU})} [default: all]")
    parser.add_argument("--device", default="cpu", help="cpu, cuda or cuda:N")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="for every program")
    parser.add_argument("--seconds", type=float, help="the least time of one repeat [default: 1.5, or 10 on a GPU]")
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine, with --threads 1")
    parser.add_argument("--rehearse", action="store_true", help="run the GPU's tables on the CPU, small")
    parser.add_argument("--write", action="store_true", help=f"also replace the tables in {MANUAL}")
    parser.add_argument("--trainer", default="target/release/trainer")
    options = parser.parse_args()
    options.gpu = options.device != "cpu" or options.rehearse
    # On a GPU, kernels that the first step does not use are still loaded during the timing.
    options.seconds = options.seconds or (1.5 if options.device == "cpu" else 10.0)
    options.clock = "cpu_seconds" if options.cpu_time else "seconds"
    known = ON_A_GPU if options.gpu else ON_A_CPU
    if unknown := [name for name in options.tables if name not in known]:
        parser.error(f"{options.device} has no table {', '.join(unknown)}; it has {', '.join(known)}")
    if not re.fullmatch(r"cpu|cuda(:\d+)?", options.device):
        parser.error("PyTorch and Relator share the devices cpu, cuda and cuda:N")
    if options.cpu_time and options.device != "cpu":
        parser.error("CPU time says nothing of a GPU")
    if options.write and options.rehearse:
        parser.error("a rehearsal measures no GPU, so it cannot be written")
    return options, {name: known[name] for name in options.tables or known}


def main():
    options, tables = read_options()
    troubles = []
    for name, measure in tables.items():
        marker = f"<!-- {'gpu ' if options.gpu else ''}{name} -->"
        try:
            table = measure(options)
        except Exception as error:
            troubles.append(f"{name} failed: {error if isinstance(error, Failed) else traceback.format_exc()}")
            print(troubles[-1], file=sys.stderr)
            continue
        text = f"{marker}\n{table}\n"
        print(text, flush=True)
        troubles += [f"{name} misses its target: {row}" for row in table.missed]
        if options.write:
            manual, found = re.subn(rf"{marker}\n(.+\n)*", lambda _: text, MANUAL.read_text())
            MANUAL.write_text(manual)
            troubles += [] if found else [f"{MANUAL} has no line {marker}"]
    sys.exit("\n".join(troubles) or None)


if __name__ == "__main__":
    main()
