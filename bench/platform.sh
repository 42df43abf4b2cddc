#!/bin/bash
# Solves the terrain of each level of an installed SuperTux, and sums up the answers.
# Usage: platform.sh [LIMIT FLAG...]     (default: --max-states 200000)
# shellcheck disable=SC1091
. bench/strict.inc
levels=${SUPERTUX_DATA:-/usr/share/games/supertux2}/levels
if [ ! -d "$levels" ]; then
    echo "platform: skipped, as SuperTux is not in $levels"
    exit 0
fi
[ $# -gt 0 ] || set -- --max-states 200000
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# What can carry Tux, or take him elsewhere.
carriers=' (platform|flying_platform|bicycle-platform|pneumatic-platform|tilemap-path|trampoline|rustytrampoline|wind|climbable|door)(,|$)'

find "$levels" -name '*.stl' | sort | while IFS= read -r level; do
    build/tileproof convert "$level" --terrain-only -o "$scratch/terrain.stl"
    started=$(date +%s%N)
    answering build/tileproof solve "$scratch/terrain.stl" "$@" >"$scratch/answer" 2>&1
    milliseconds=$((($(date +%s%N) - started) / 1000000))
    case $(head -n 1 "$scratch/answer") in
    winnable*) answer=winnable ;;
    *"no end sequence"*) answer=no-ending ;;
    *"no way was found"*) answer=no-way-found ;;
    *"the limit on"*) answer=limit ;;
    *) answer=error ;;
    esac
    carried=$(build/tileproof solve "$level" --max-states 1 2>&1 | grep -cE "^scope.*$carriers" || true)
    echo "$answer $milliseconds $carried ${level#"$levels"/}"
done | sort -k1,1 -k2,2n | awk '
    { times[$1, ++count[$1]] = $2; carried[$1] += $3 }
    END {
        printf "%-14s %6s %10s %10s %14s\n", "answer", "levels", "median ms", "most ms", "with carriers"
        split("winnable no-ending no-way-found limit error", answers, " ")
        for (i = 1; i in answers; i++) {
            it = answers[i]
            if (it in count)
                printf "%-14s %6d %10d %10d %14d\n", it, count[it],
                    times[it, int((count[it] + 1) / 2)], times[it, count[it]], carried[it]
        }
    }'
