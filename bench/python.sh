#!/bin/bash
# Steps a second from Python beside the C batch call, for 256 environments with grid observations.
# Then pixel observations, and the learning example.
# It plays GVGAI's zelda where GAMES has it (see games.inc), and otherwise the example dungeon.
# shellcheck disable=SC1091,SC2154
. bench/games.inc
name=zelda
[ -f "$games/zelda.txt" ] || games=examples/vgdl name=dungeon
find_files $name
seconds=${DURATION:-1}
scripts/python.sh install

python=build/python/env/bin/python

# Usage: from_python WAY LEVEL [GAME]
from_python() {
    "$python" -W ignore bench/python.py "$seconds" "$@"
}

# `bench` divides its time among four measurements.
c_seconds=$(awk -v each="$seconds" 'BEGIN { print 4 * each }')

from_c() {
    "$tileproof" bench "$level" --game "$game" --jobs "$1" --seconds "$c_seconds" 2>/dev/null |
        awk '$1 == "batch_steps_per_s" { print $2 }'
}

# Usage: median COLUMN
median() {
    cut -d' ' -f"$1" "$out/runs" | sort -n | sed -n 2p
}

# Usage: one_env NAME ARGUMENT...
one_env() {
    label=$1
    shift
    rate=$(from_python "$@")
    echo "one Env, $label: $rate steps a second"
}

echo "$name: the median of three runs, in turns"
printf '%7s %12s %12s %6s\n' threads C Python ratio
for threads in 1 2; do
    for _ in 1 2 3; do
        printf '%s ' "$(from_c $threads)"
        from_python $threads "$level" "$game"
    done >"$out/runs"
    echo "$threads $(median 1) $(median 2)" | awk '{ printf "%7d %12d %12d %6.2f\n", $1, $2, $3, $3 / $2 }'
done

"$tileproof" generate examples/dungeon --seed 1 -o "$out/dungeon.json" >/dev/null
one_env "$name as a grid" grid "$level" "$game"
one_env "the cellar in pixels" pixels examples/helltaker/cellar.json
one_env "$name in pixels" pixels "$level" "$game"
one_env "a dungeon map in pixels" pixels "$out/dungeon.json"

for seed in 1 2 3; do
    started=$(now)
    "$python" examples/python/learn.py $seed >"$out/rounds"
    last_round=$(awk 'END { print $1 " steps, " $3 " won" }' "$out/rounds")
    echo "learning, seed $seed: $last_round, $(seconds_since "$started") s"
done
