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
    echo "$runs" | cut -d' ' -f"$1" | sort -n | sed -n 2p
}

echo "$name: the median of three runs, in turns"
printf '%7s %12s %12s %6s\n' threads C Python ratio
for threads in 1 2; do
    runs=$(for _ in 1 2 3; do echo "$(from_c $threads) $(from_python $threads "$level" "$game")"; done)
    echo "$threads $(median 1) $(median 2)" | awk '{ printf "%7d %12d %12d %6.2f\n", $1, $2, $3, $3 / $2 }'
done
echo "one Env: $(from_python grid "$level" "$game") steps a second"

"$tileproof" generate examples/dungeon --seed 1 -o "$out/dungeon.json" >/dev/null
echo "pixels, the cellar: $(from_python pixels examples/helltaker/cellar.json)"
echo "pixels, $name: $(from_python pixels "$level" "$game")"
echo "pixels, a dungeon map: $(from_python pixels "$out/dungeon.json")"

for seed in 1 2 3; do
    started=$(now)
    last_round=$("$python" examples/python/learn.py $seed | awk 'END { print $1 " steps, " $3 " won" }')
    echo "learning, seed $seed: $last_round, $(seconds_since "$started") s"
done
