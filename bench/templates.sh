#!/bin/bash
# Time for one map, verification and proof included. NOPE names a folder that holds NOPE's examples
# (maps/, hard/) and a baseline.tsv of its times; without one, only our own templates are timed.
# shellcheck disable=SC1091
. bench/strict.inc
NOPE=${NOPE:-../shared/templates}
tab=$(printf '\t')

# Prints the seconds that a batch took and the maps' mean size. Nothing is written.
batch() {
    build/tileproof generate "$1" --seeds "1..$2" --jobs "$3" | awk '{ print $4, $6 }'
}

# One and two threads take turns, so that a slow spell of the machine hits both. The best counts.
row() {
    maps=$(batch "$1" 10 1 | awk '{ print 20 + 2 * int(2 / ($1 + 0.001)) }')
    megabytes=$(build/bench/process_timer 1 build/tileproof generate "$1" --seeds 1..4 --jobs 1 | awk '{ print $3 }')
    for _ in 1 2 3 4 5; do
        echo "$(batch "$1" "$maps" 1) $(batch "$1" "$maps" 2)"
    done | awk -v name="$2" -v maps="$maps" -v megabytes="$megabytes" -v peer="${3:-0}" '
        NR == 1 || $1 < one { one = $1 }
        NR == 1 || $3 < two { two = $3 }
        END { printf "%s\t%f\t%s\t%f\t%s\t%s\n", name, 1000 * one / maps, $2, one / two, megabytes, peer }'
}

rows() {
    for templates in examples/town examples/dungeon examples/island bench/templates/*.txt; do
        row "$templates" "$templates"
    done
    [ -f "$NOPE/baseline.tsv" ] || return 0
    awk -F '\t' '$1 ~ /^maps\/|world-x10/ { print $1 "\t" $14 + $15 }' "$NOPE/baseline.tsv" |
        while IFS=$tab read -r name seconds; do
            row "$NOPE/$name" "$name" "$seconds"
        done
}

rows | awk -F '\t' '
    BEGIN { printf "%-48s %9s %9s %9s %5s %10s\n", "templates", "ms a map", "cells", "2 threads", "MB", "NOPE/ours" }
    {
        printf "%-48s %9.2f %9s %8.2fx %5d %10s\n", $1, $2, $3, $4, $5, ($6 > 0 ? sprintf("%.0fx", 1000 * $6 / $2) : "-")
        if ($1 == "maps/overworld example") overworld = $2
        if ($1 ~ /world-x10/) printf "world-x10 takes %.1f times as long as the overworld\n", $2 / overworld
    }'
