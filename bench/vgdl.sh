#!/bin/bash
# The speed of level 0 of many VGDL games, and the ratios to a table of another engine's speeds.
#
#   GAMES     a folder of games: NAME.txt beside NAME_lvl0.txt, or NAME/game.txt beside level0.txt
#   BASELINE  a table with tabs: game, sprites, advance_per_s, copy_per_s, copy_10_advances_per_s.
#             With one, only its games are run.
#   DURATION  seconds for each game (default 0.6, which is 0.15 for each figure)
# shellcheck disable=SC1091
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
shared=../shared/vgdl
if [ -z "${GAMES:-}" ] && [ -d "$shared/games" ]; then
    GAMES=$shared/games
    BASELINE=${BASELINE:-$shared/baseline.tsv}
fi
games=${GAMES:-examples/vgdl}
baseline=${BASELINE:-}

list_games() {
    if [ -n "$baseline" ]; then
        tail -n +2 "$baseline"
    else
        (cd "$games" && find . -name '*_lvl0.txt' -o -name level0.txt) |
            sed 's|^\./||; s|_lvl0\.txt$||; s|/level0\.txt$||' | sort
    fi
}

# Prints the name, our three rates, the state's size, and the baseline's three rates.
measure() {
    tab=$(printf '\t')
    while IFS=$tab read -r name _ theirs; do
        game=$games/$name.txt level=$games/${name}_lvl0.txt
        if [ -d "$games/$name" ]; then
            game=$games/$name/game.txt level=$games/$name/level0.txt
        fi
        ours=$("$tileproof" bench "$level" --game "$game" --seconds "${DURATION:-0.6}" \
            2>/dev/null </dev/null | awk '/^(advance|copy|state)/ { printf "%s\t", $2 }' || true)
        printf '%s\t%s%s\n' "$name" "${ours:-failed$tab}" "$theirs"
    done
}

list_games | measure | awk -F '\t' '
    BEGIN { printf "%-32s %10s %10s %10s %7s\n", "game", "ticks/s", "copies/s", "copy+10/s", "bytes" }
    $2 == "failed" { printf "%-32s could not be run\n", $1; failed++; next }
    {
        printf "%-32s %10d %10d %10d %7d", $1, $2, $3, $4, $5
        games++
        bytes += log($5)
        ticks[$1] = $2
        for (i = 2; i <= 4; i++) {
            rates[i] += log($i)
            if ($6 != "") {
                ratio = $i / $(i + 4)
                ratios[i] += log(ratio)
                printf " %6.0fx", ratio
                if (!(i in least) || ratio < least[i]) { least[i] = ratio; worst[i] = $1 }
            }
        }
        print ""
    }
    END {
        if (games == 0) { print "no games were run"; exit 1 }
        printf "%-32s", "geometric mean of " games
        for (i = 2; i <= 4; i++) printf " %10d", exp(rates[i] / games)
        printf " %7d", exp(bytes / games)
        for (i = 2; i <= 4; i++) if (i in least) printf " %6.0fx", exp(ratios[i] / games)
        print ""
        if (2 in least) printf "lowest ratio for ticks: %.1fx, in %s\n", least[2], worst[2]
        for (n = 0; n < 5 && n < games; n++) {
            slowest = ""
            for (name in ticks) if (slowest == "" || ticks[name] < ticks[slowest]) slowest = name
            printf "slow: %s, %d ticks a second\n", slowest, ticks[slowest]
            delete ticks[slowest]
        }
        exit failed > 0
    }'

# Usage: batch_rate GAME JOBS. The median of five runs.
batch_rate() {
    for _ in 1 2 3 4 5; do
        "$tileproof" bench "$1_lvl0.txt" --game "$1.txt" --seconds "${DURATION:-2}" --jobs "$2" \
            2>/dev/null | awk '/^batch/ { print $2 }'
    done | sort -n | sed -n 3p
}

zelda=$games/gridphysics/zelda
if [ -f "$zelda.txt" ]; then
    for jobs in 1 2; do
        echo "batch of 256 zeldas, --jobs $jobs: $(batch_rate "$zelda" "$jobs") steps a second"
    done
fi
