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
"${CARGO:-cargo}" build --quiet -p helios-benches --bin frames --profile $profile --features "$features"
frames=${CARGO_TARGET_DIR:-target}/$directory/frames
((${#workloads[@]})) || read -ra workloads < <("$frames" --workloads)
read -ra contenders < <("$frames" --contenders)

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The instructions of a whole run: WORKLOAD CONTENDER FRAMES.
count() {
    valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/out" "$frames" "$@" >/dev/null
    awk '$1 == "summary:" { print $2 }' "$scratch/out"
}

printf '%-12s' "$directory"
printf ' %21s' "${contenders[@]}"
echo
for workload in "${workloads[@]}"; do
    # The difference of two runs leaves out set-up and warm-up. Set-up varies a little with the
    # seeds of hash maps, which a long run of the cheap workloads averages away.
    case $workload/$profile in
    dispatch/release | sparse/release | stream/release | idle*/release | separate/release | bundled/release) short=1000 long=3000 ;;
    *) short=100 long=200 ;;
    esac
    printf '%-12s' "$workload"
    baseline=''
    for contender in "${contenders[@]}"; do
        before=$(count "$workload" "$contender" $short)
        after=$(count "$workload" "$contender" $long)
        spent=$((after - before))
        awk -v spent=$spent -v baseline="${baseline:=$spent}" -v frames=$((long - short)) \
            'BEGIN { printf " %12.0f %7.2fx", spent / frames, spent / baseline }'
    done
    echo
done
