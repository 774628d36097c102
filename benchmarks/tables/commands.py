"""Every command of `trainer`, process start included."""

from measuring import Table, figure, megabytes, trainer

MOST_MILLISECONDS = 20
SMALL = ("small", "presented")
# These load a network, or look for a GPU.
INEXACT = ("wu generate", "wu predict", "braid predict", "word attack", "train", "eval", "devices")


def table(options):
    table = Table("Command", "ms", "Peak MB", "Target")
    for result in trainer(options, "bench", "command", "--device=cpu", "--seconds=0.2", statuses=(0, 1, 2)):
        if "error" in result:
            table.add(f"`{result['case']}`", "failed", "", table.target(result["error"], "An answer", False))
            continue
        command, milliseconds, target = result["command"], result[options.clock] * 1e3, ""
        if result["case"].endswith(SMALL) and not command.startswith(INEXACT):
            target = table.target(command, f"< {MOST_MILLISECONDS} ms", milliseconds < MOST_MILLISECONDS)
        table.add(f"`{command}`", figure(milliseconds), megabytes(result), target)
    return table
