#!/usr/bin/env bash
# Prints the instructions that a frame takes, as counted by callgrind, and their ratio to the
# hand-written loop. Unlike a time, the count does not depend on what else the machine is doing.
set -euo pipefail
shopt -s inherit_errexit

usage="usage: benches/instructions.sh [--debug] [--peers] [WORKLOAD...]"
profile=release directory=release features='' workloads=()
for argument; do
    case $argument in
    --debug) profile=dev directory=debug ;;
    --peers) features=peers ;;
    -*) echo "$usage" >&2 && exit 2 ;;
    *) workloads+=("$argument") ;;
    esac
done
command -v valgrind >/dev/null || { echo "error: valgrind is not installed" >&2 && exit 1; }

cd "$(dirname "$0")/.."
# Debug information keeps variables in memory, and incremental state splits a crate differently.
export CARGO_PROFILE_DEV_DEBUG=full CARGO_INCREMENTAL=0
"${CARGO:-cargo}" build --quiet -p helios-benches --bin frames --profile $profile --features "$features"
frames=${CARGO_TARGET_DIR:-target}/$directory/frames
((${#workloads[@]})) || read -ra workloads < <("$frames" --workloads)
read -ra contenders < <("$frames" --contenders)

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The instructions of one frame: WORKLOAD CONTENDER.
count() {
    local length=100
    [[ $1 == battle* || $1 == bulk ]] && length=10
    valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/out" \
        --toggle-collect=frames::counted_frames "$frames" "$@" $length >/dev/null
    awk -v frames=$length '$1 == "summary:" { printf "%.0f", $2 / frames }' "$scratch/out"
}

printf '%-14s' "$directory"
printf ' %19s' "${contenders[@]}"
echo
for workload in "${workloads[@]}"; do
    printf '%-14s' "$workload"
    baseline=''
    for contender in "${contenders[@]}"; do
        spent=$(count "$workload" "$contender")
        awk -v spent="$spent" -v baseline="${baseline:=$spent}" \
            'BEGIN { printf " %10d %7.2fx", spent, spent / baseline }'
    done
    echo
done
