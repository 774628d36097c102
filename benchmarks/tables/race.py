"""The time from the start of `trainer train` to the paper's best score at n = 4, on the paper's data alone."""

import json
import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Failed, Table, assignments, figure

PAPERS_SCORE, MOST_SECONDS = 0.684, 60
RECIPE = {
    "model.layers": 4,
    "model.width": 128,
    "model.heads": 4,
    "batch_rows": 8192,
    "pretraining.tokens": 30_000_000,
    "self_training.rounds": 0,
    "scoring.validations": 10,
}
REHEARSAL = {"model.layers": 1, "pretraining.tokens": 150_000, "scoring.validations": 2, "scoring.prefixes": 8}


def validations(metrics):
    """The any-of-5 share and the tokens of each validation that is written in full."""
    lines = metrics.read_text().split("\n")[:-1] if metrics.exists() else []
    records = [record for record in map(json.loads, lines) if "score" in record]
    return [(record["score"]["details"]["any_of"]["value"], record["tokens"]) for record in records]


def race(options, settings):
    """The seconds to the first validation that reaches the score, or else to the end; and the best one."""
    with TemporaryDirectory() as scratch:
        run, messages = Path(scratch, "run"), Path(scratch, "messages")
        command = [options.trainer, "train", "wu-n4", f"--out={run}", f"--device={options.device}"]
        command += [f"--threads={options.threads}", *assignments(settings)]
        # No kernel may come from a cache.
        cold = {**os.environ, "XDG_CACHE_HOME": scratch, "CUDA_CACHE_DISABLE": "1"}
        start = time.perf_counter()
        with messages.open("w") as log, subprocess.Popen(command, env=cold, stdout=log, stderr=log) as training:
            while True:
                status = training.poll()
                best = max(validations(run / "metrics.jsonl"), default=(0, 0))
                if status:
                    raise Failed(messages.read_text())
                if status == 0 or best[0] >= PAPERS_SCORE:
                    seconds = time.perf_counter() - start
                    training.kill()
                    return seconds, *best
                time.sleep(0.1)


def table(options):
    table = Table("Precision", "Any of 5", "Tokens", "Seconds", "Target")
    for precision in ["f32", "bf16"]:
        seconds, score, tokens = race(
            options, {**RECIPE, **(REHEARSAL if options.rehearse else {}), "precision": precision}
        )
        is_met = score >= PAPERS_SCORE and seconds <= MOST_SECONDS
        target = table.target(precision, f"{PAPERS_SCORE} in {MOST_SECONDS} s", is_met)
        table.add(precision, f"{score:.3f}", figure(tokens), figure(seconds), target)
    return table
