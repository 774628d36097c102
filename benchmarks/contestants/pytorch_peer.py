"""What the PyTorch peers share: the optimiser's step, and timing as `trainer bench` does it."""

import json
import resource
import sys
import time
from types import SimpleNamespace

import torch


def trainer_of(model, work, loss_of):
    """A function that takes one step on a batch: autocast, clipping and fused AdamW."""
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4, fused=True)

    def train(batch):
        with torch.autocast(torch.device(work.device).type, torch.bfloat16, enabled=work.precision == "bf16"):
            loss = loss_of(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()

    return train


def timed(work, step, seconds):
    """At least one `step`, which returns a count, and as many more as start within `seconds`."""
    count, start, cpu_start = 0, time.perf_counter(), time.process_time()
    while count == 0 or time.perf_counter() - start < seconds:
        count += step()
    if work.device != "cpu":
        torch.cuda.synchronize(work.device)
    return {"count": count, "seconds": time.perf_counter() - start, "cpu_seconds": time.process_time() - cpu_start}


def serve(prepare):
    """Measures the step that `prepare` makes from the first request, once for each request."""
    answers, sys.stdout, step = sys.stdout, sys.stderr, None
    print("{}", file=answers, flush=True)
    for line in sys.stdin:
        work = SimpleNamespace(**json.loads(line))
        if step is None:
            torch.manual_seed(0)
            torch.set_num_threads(work.threads)
            torch.set_float32_matmul_precision("highest" if work.device == "cpu" else "high")
            start, step = time.perf_counter(), prepare(work)
            timed(work, step, 0)
            first_step_seconds = time.perf_counter() - start
            timed(work, step, work.seconds / 2)
        answer = timed(work, step, work.seconds)
        peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        answer.update(first_step_seconds=first_step_seconds, peak_bytes=peak_bytes)
        print(json.dumps(answer), file=answers, flush=True)
