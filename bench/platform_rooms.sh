#!/bin/bash
# The CPU time of `annotate`, and of `stitch` for each seed, for the whole process.
# Usage: platform_rooms.sh [ROOMS [SEEDS]]
# shellcheck disable=SC1091
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
rooms=${1:-examples/rooms}
seeds=${2:-50}
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

cpu_seconds() {
    build/bench/process_timer 1 "$tileproof" "$@" | awk '{ printf "%.3f\n", $1 / 1000 }'
}

printf 'annotate: '
cpu_seconds annotate "$rooms" -o "$out/meta.rando.yaml"
for seed in $(seq "$seeds"); do
    cpu_seconds stitch "$rooms" --meta "$out/meta.rando.yaml" --seed "$seed" \
        -o "$out/level.stl" -o "$out/$seed.txt" --demo "$out/level.demo"
    sed -n '/^Rooms/,$s/^  r[0-9]* (\(.*\)) at .*/\1/p' "$out/$seed.txt" >"$out/$seed.rooms"
done >"$out/seconds"

spread() {
    awk -v name="$1" 'NR == 1 || $1 < low { low = $1 } $1 > high { high = $1 } { sum += $1 }
        END { printf "%s: %g to %g, mean %.3g\n", name, low, high, sum / NR }'
}

spread "stitch" <"$out/seconds"
for list in "$out"/*.rooms; do wc -l <"$list"; done | spread "rooms in a level"
echo "rooms used: $(sort -u "$out"/*.rooms | wc -l)"
echo "different levels: $(cksum "$out"/*.rooms | cut -d' ' -f1 | sort -u | wc -l) of $seeds"
