"""Training and generation beside PyTorch, and the drawing of training words."""

from measuring import Peer, Relator, Table, assignments, figure, in_turns, megabytes, trainer

# Layers, width, words, length, and the least ratio.
CPU_TRAINING = [(4, 128, 16, 256, 1)]
GPU_TRAINING = [(4, 128, 256, 256, 2), (16, 512, 16, 400, 1)]
# Streams, and the least ratio.
CPU_GENERATION = [(1, 3), (64, 3)]
GPU_GENERATION = [(1024, 5)]
CPU_WPNETS = ["word-graph", "word-paper-bs12-embedding"]
GPU_WPNETS = ["word-paper-bs12-embedding", "word-paper-artin101-embedding"]
# The words a second of the authors' Python, which is on no registry, as timed on another machine.
AUTHORS_WORDS = {3: 721, 4: 335, 5: 164}

# The `generate/gpt2` cases of `trainer bench`. Its prompt is seven tokens and five letters.
GENERATOR = {"layers": 4, "width": 128, "prompt": 12, "letters": 195}
PRECISIONS = ["f32", "bf16"]


def contest_table(unit):
    return Table("Work", "Program", f"{unit} a second", "First step, s", "Peak MB", "Ratio", "Target")


def contest(options, table, work, least, peers, judged, others):
    """Adds a row for each program. Ratios are to the best of `peers`, and the best of `judged` has the target."""
    results = in_turns(options, {**peers, **judged, **others}, optional=others)
    baseline = max(results[name]["rate"] for name in peers)
    champion = max(judged, key=lambda name: results[name]["rate"])
    for place, (name, result) in enumerate(results.items()):
        ratio = result["rate"] / baseline
        target = table.ratio_target(f"{work}, {name}", ratio, least) if name == champion else ""
        if (share := result.get("waiting_share")) is not None:
            name += f" (waits {share:.1%} for data)"
        first_step = f"{result['first_step_seconds']:.2f}"
        table.add(
            "" if place else work, name, figure(result["rate"]), first_step, megabytes(result), f"{ratio:.2f}×", target
        )


def shapes(options, on_a_cpu, on_a_gpu):
    return on_a_cpu[:1] if options.rehearse else on_a_gpu if options.gpu else on_a_cpu


def training(options):
    table = contest_table("Tokens")
    for layers, width, words, length, least in shapes(options, CPU_TRAINING, GPU_TRAINING):

        def peer(precision, compiled=False):
            shape = {"layers": layers, "width": width, "words": words, "length": length}
            return Peer(options, "with_transformers", task="train", precision=precision, compiled=compiled, **shape)

        def ours(design):
            case = f"train/{design}/{layers}x{width}/{words}x{length}"
            halved = {f"Relator, {design}, bf16": Relator(options, case, {"precision": "bf16"})}
            return {f"Relator, {design}": Relator(options, case), **(halved if options.gpu else {})}

        peers = {f"PyTorch, {precision}": peer(precision) for precision in (["bf16"] if options.gpu else PRECISIONS)}
        compiled = {"torch.compile, bf16": peer("bf16", compiled=True)}
        work = f"{layers} × {width} at {words} × {length}"
        contest(options, table, work, least, peers, ours("gpt2"), {**ours("rotary"), **compiled})
    return table


def generation(options):
    table = contest_table("Letters")
    for streams, least in shapes(options, CPU_GENERATION, GPU_GENERATION):

        def peer(**choices):
            return Peer(options, "with_transformers", task="generate", streams=streams, **GENERATOR, **choices)

        def ours(design):
            return {f"Relator, {design}": Relator(options, f"generate/{design}/{streams}")}

        peers = {f"generate, {precision}": peer(precision=precision) for precision in PRECISIONS}
        if streams == 1 and options.threads > 1:
            peers["generate, f32, 1 thread"] = peer(precision="f32", threads=1)
        work = f"{streams:,} stream{'s' * (streams > 1)}"
        contest(options, table, work, least, peers, ours("gpt2"), ours("rotary"))
    return table


def wpnet(options):
    table, changes = contest_table("Letters"), {"optimizer.kind": "adamw", "seed": 0}
    for preset in shapes(options, CPU_WPNETS, GPU_WPNETS):
        [settings] = trainer(options, "presets", preset)
        count = max(4 * settings["batch"], 1024)
        triplets = trainer(options, "data", preset, "--count", count, *assignments(changes))
        peers = {
            f"PyTorch Geometric, {precision}": Peer(
                options, "with_geometric", settings=settings, triplets=triplets, precision=precision
            )
            for precision in PRECISIONS
        }
        contest(options, table, f"`{preset}`", 2, peers, {"Relator": Relator(options, f"train/{preset}", changes)}, {})
    return table


def words(options):
    table = Table("n", "Relator, words a second", "The authors' Python, on another machine", "Ratio", "Target")
    results = in_turns(options, {n: Relator(options, f"words/n{n}") for n in AUTHORS_WORDS})
    for n, theirs in AUTHORS_WORDS.items():
        ratio = results[n]["rate"] / theirs
        target = table.ratio_target(f"n = {n}", ratio, 200)
        table.add(str(n), figure(results[n]["rate"]), str(theirs), f"{figure(ratio)}×", target)
    return table


def batches(options):
    table = Table("Preset", "Tokens a CPU second", "Peak MB")
    [result] = in_turns(options, {"": Relator(options, "batches/wu-n4")}).values()
    table.add("`wu-n4`", figure(result["count"] / result["cpu_seconds"]), megabytes(result))
    return table
