"""The page in Chromium, on its CPU tier: each of its jobs, and generation beside onnxruntime-web."""

import os
import shutil
import sys
from random import Random
from types import SimpleNamespace

from measuring import BUILT, Failed, Server, Table, figure, megabytes, output_of, trainer
from words import bs12_word, random_braid, tangled, trivial_braid

from .networks import GENERATOR, contest, contest_table

JOB_TIMING = {"warm_up": 0.1, "seconds": 0.2}


def chromium():
    if not (program := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        raise Failed("no Chromium is on PATH: install it, or set CHROMIUM to its program file")
    return Server("node", "benchmarks/page/chromium.js", BUILT, program)


def beside_onnx(options):
    output_of(
        [
            sys.executable,
            "benchmarks/contestants/onnx_gpt2.py",
            f"{BUILT}/gpt2.onnx",
            str(GENERATOR["layers"]),
            str(GENERATOR["width"]),
        ]
    )
    table = contest_table("Letters")
    with chromium() as browser:

        def contestant(**request):
            # onnxruntime's code is large, and takes the browser seconds to optimise.
            request.update(warm_up=2 * options.seconds, seconds=options.seconds)
            return SimpleNamespace(start=lambda _: None, measure=lambda: browser.ask(request))

        def ours(design):
            trainer(options, "bench", f"generate/{design}/1", "--device=cpu", "--seconds=0", f"--keep={BUILT}/{design}")
            question = {"prefix": [1, 2, 3, 4, 1], "nontrivial": False, "seed": 0}
            return {
                f"Relator, {design}": contestant(job="wuGenerate", input=question, file=f"/{design}/fresh.safetensors")
            }

        peers = {"onnxruntime-web": contestant(file="/gpt2.onnx", **GENERATOR)}
        contest(
            options,
            table,
            f"1 stream, Chromium {browser.greeting['version'].split('.')[0]}",
            2,
            peers,
            ours("gpt2"),
            ours("rotary"),
        )
    return table


def wu_cases(options):
    cycles = [line["word"] for line in trainer(options, "wu", "generate", "--n=4", "--count=40", "--method=construct")]
    short, long = cycles[0], [letter for cycle in cycles for letter in cycle]
    for word in [short, long]:
        for call in ["wuCheck", "wuResidualLengths"]:
            yield f"{len(word):,} letters", {"call": call, "input": [word, 4]}
        yield f"{len(word):,} letters", {"job": "wuFactor", "input": {"word": word, "n": 4}}
    yield f"{len(short)} letters", {"call": "wuUnravel", "input": [short, 4, 1]}
    yield "100 attempts", {"call": "wuGreedy", "input": [short[:5], 4, 100, 0]}
    question = {"prefix": short[:5], "nontrivial": False, "seed": 0}
    yield "`wu-n4`", {"job": "modelCard", "model": "wu-n4"}
    for prefix in [short[:5], long[:400]]:
        yield f"{len(prefix)} letters", {"job": "wuPredict", "model": "wu-n4", "input": {**question, "prefix": prefix}}
    for n in [3, 5]:
        yield f"n = {n}", {"job": "wuGenerate", "model": f"wu-n{n}", "input": {**question, "prefix": [1, 2, 3, 1, 2]}}
    for count in [10, 100]:
        yield f"{count} attempts", {"job": "wuBatch", "model": "wu-n4", "input": {**question, "count": count}}


def braid_cases(random):
    small = {"word": trivial_braid(random, 4, 24), "strands": 4}
    medium, long, large = ({"word": trivial_braid(random, 8, size), "strands": 8} for size in [100, 1000, 5000])
    knotted = {"word": random_braid(random, 32, 5000), "strands": 32}
    for request, rest, braids in [
        ({"call": "braidCheck"}, [], [small, knotted]),
        ({"call": "braidMoves"}, [], [small, large]),
        ({"call": "braidDraw"}, [{"format": "svg"}], [small, large]),
    ]:
        for braid in braids:
            yield f"{len(braid['word']):,} crossings", {**request, "input": [braid, *rest]}
    for braid in [small, long]:
        yield f"{len(braid['word']):,} crossings", {"job": "braidSearch", "input": {"braid": braid, "method": "auto"}}
    for method, braid in [("beam", small), ("policy", medium)]:
        search = {"braid": braid, "method": method}
        yield f"{len(braid['word'])} crossings, {method}", {"job": "braidUntangle", "model": "braid", "input": search}
    for braid in [small, long]:
        yield f"{len(braid['word']):,} crossings", {"job": "braidPredict", "model": "braid", "input": braid}


def word_cases(random):
    def exact(job, **question):
        return {"job": job, "exact": "groups", "input": question}

    for letters in [20, 50_000]:
        size, base = f"{letters:,} letters", bs12_word(random, letters // 2)
        pair = {side: tangled(random, base, letters - 5) for side in ["left", "right"]}
        word = [random.choice([1, -1]) * random.randint(1, 101) for _ in range(letters)]
        yield f"`bs12`, {size}", exact("wordEqual", group="bs12", **pair)
        yield f"`artin101`, {size}", exact("wordLength", group="artin101", word=word)
        yield f"`bs12`, {size}", {"job": "wordSimilarity", "model": "word-bs12-embedding", "input": pair}
        yield f"`artin101`, {size}", {"job": "wordLengthEstimate", "model": "word-artin101-length", "input": word}
    yield "A presentation", exact("wordEqual", group="<r,s | s^2, srsr>", left=[2, 1, 2], right=[-1])
    for group, variant, noise in [("bs12", "paper", 20), ("artin101", "hard", 1000)]:
        yield f"`{group}`", exact("wordClusters", group=group, seed=0, generators="five")
        yield (
            f"`{group}`, noise {noise:,}",
            exact("wordAttack", group=group, variant=variant, noise=noise, seed=0, bit=1),
        )
    for count, letters in [(3, 20), (100, 200)]:
        words = [bs12_word(random, letters) for _ in range(count)]
        yield f"{count} words of {letters}", {"job": "wordEmbed", "model": "word-bs12-embedding", "input": words}


def jobs(options):
    table, random = Table("Job", "Input", "ms", "The first time, ms", "Peak MB"), Random(0)
    cases = [*wu_cases(options), *braid_cases(random), *word_cases(random)]
    names = [request.get("job") or request["call"] for _, request in cases]
    with chromium() as browser:
        table.missed += [f"{job} has no case in {__file__}" for job in browser.greeting["jobs"] if job not in names]
        for name, (size, request) in sorted(zip(names, cases), key=lambda case: names.index(case[0])):
            try:
                result = browser.ask({**request, **JOB_TIMING})
            except Failed as error:
                table.add(f"`{name}`", size, "failed", "", "")
                table.missed.append(f"{name}, {size}: {error}")
                continue
            again, first = result[options.clock] / result["steps"], result["first_step_seconds"]
            table.add(f"`{name}`", size, figure(again * 1e3), figure(first * 1e3), megabytes(result))
    return table
