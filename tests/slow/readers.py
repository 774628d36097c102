"""Other programs read our files: Python's safetensors a model, and TensorBoard a run's events."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
import safetensors
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

trainer = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as folder:
    run, model = Path(folder, "run"), Path(folder, "model.safetensors")
    for limit in (["--minutes", "1e-7"], []):
        subprocess.run([trainer, "train", "wu-tiny", "--out", run, *limit], check=True)
    subprocess.run([trainer, "export", run, "--out", model], check=True)

    with safetensors.safe_open(model, "np") as file:
        width = json.loads(file.metadata()["relator"])["config"]["width"]
        assert file.get_tensor("members.0.blocks.0.qkv.weight").shape == (width, 3 * width)

    events = EventAccumulator(str(run)).Reload()
    records = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    shown = events.Scalars("loss/pretraining") + events.Scalars("loss/self-training")
    logged = [(record["step"], numpy.float32(record["loss"])) for record in records if record["loss"]]
    assert logged and [(event.step, event.value) for event in shown] == logged
    assert len(events.Scalars("validation/score")) == sum("score" in record for record in records)
print("readers: passed")
