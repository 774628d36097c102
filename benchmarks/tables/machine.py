"""What the other tables were measured on."""

import re
from importlib.metadata import version
from pathlib import Path

from measuring import Table, output_of, trainer


def table(options):
    table, processor = Table("Part", "In this run"), Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", processor)
    features = [feature for feature in ["avx2", "avx512f", "avx512_bf16", "amx_bf16"] if f" {feature}" in processor]
    table.add("Processor", f"{model[1] if model else 'Unknown'} ({', '.join(features)}); threads: {options.threads}")
    if options.device != "cpu":
        flag = options.device if ":" in options.device else "cuda:0"
        table.add("GPU", ", ".join(found["name"] for found in trainer(options, "devices") if found["device"] == flag))
    clock = "CPU time" if options.cpu_time else "Wall time"
    table.add("Timing", f"{clock}; repeats: {options.repeats}, of at least {options.seconds} s")
    table.add("Relator", output_of([options.trainer, "--version"]).strip())
    table.add("Python", ", ".join(f"{name} {version(name)}" for name in ["torch", "transformers", "torch_geometric"]))
    return table
