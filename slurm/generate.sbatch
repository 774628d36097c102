#!/bin/bash
# Generation as a job array, with a shard for each task. A requeued task writes its shard again.
#
#   sbatch --array=0-15 slurm/generate.sbatch shards --n 4 --count 1000000 --nontrivial
#   trainer wu merge --n 4 shards/*.jsonl --json > cycles.jsonl
#SBATCH --job-name=relator-generate
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
set -eu

folder=$1
mkdir -p "$folder"
trainer wu generate "${@:2}" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --json \
    >"$folder/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.jsonl"
