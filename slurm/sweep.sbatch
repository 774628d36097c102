#!/bin/bash
# A sweep over seeds and settings, as a job array with a task for each pair:
#
#   sbatch --array=0-5 slurm/sweep.sbatch wu-n4 runs/rates "1 2 3" optimizer.rate=1e-3 optimizer.rate=3e-3
#
# The arguments are a preset, a folder, the seeds, and the variants. A variant is one or more key=value
# with spaces between. Add your partition, and --gres=gpu:1 for a GPU.
#SBATCH --job-name=relator
#SBATCH --cpus-per-task=4
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@300
set -eu

preset=$1 folder=$2
read -ra seeds <<<"$3"
variants=("${@:4}")
((${#variants[@]})) || variants=("")

variant=$((SLURM_ARRAY_TASK_ID / ${#seeds[@]}))
seed=${seeds[SLURM_ARRAY_TASK_ID % ${#seeds[@]}]}
if ((variant >= ${#variants[@]})); then
    echo "this sweep needs --array=0-$((${#seeds[@]} * ${#variants[@]} - 1))" >&2
    exit 2
fi
read -ra settings <<<"seed=$seed ${variants[variant]}"

trainer train "$preset" --out "$folder/variant-$variant-seed-$seed" "${settings[@]/#/--set=}" &
training=$!

# Slurm sends USR1 before the time limit, and TERM when it preempts or cancels. The job must outlive
# the trainer's checkpoint, and a trap cuts `wait` short.
out_of_time=false
trap 'out_of_time=true; kill -TERM $training || true' USR1
trap 'kill -TERM $training || true' TERM
while kill -0 $training 2>/dev/null; do wait $training || true; done
wait $training && exit

status=$?
if $out_of_time && ((status == 128 + 15)); then scontrol requeue "$SLURM_JOB_ID"; fi
exit $status
