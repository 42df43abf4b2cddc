#!/bin/bash
# How the cost of a VGDL tick grows with the level and with a pile, and the batch call with threads.
# shellcheck disable=SC1091
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

cat >"$folder/game.txt" <<'END'
BasicGame square_size=20
    SpriteSet
        floor > Immovable
        gem   > Immovable
        box   > Passive
        moving >
            bat    > RandomNPC cooldown=2 cons=3
            ball   > Missile orientation=RIGHT speed=0.5
            avatar > MovingAvatar
    LevelMapping
        . > floor
        g > floor gem
        x > floor box
        b > floor bat
        o > floor ball
        A > floor avatar
    InteractionSet
        ball wall box   > reverseDirection
        box avatar      > bounceForward
        box wall box    > stepBack
        moving wall box > stepBack
        bat bat         > stepBack
        gem avatar      > killSprite scoreChange=1
        bat ball        > flipDirection
END

# Usage: level ROOMS FURNISHED. Rooms lie ten to a row, and the first FURNISHED have sprites.
level() {
    awk -v rooms="$1" -v furnished="$2" 'BEGIN {
        split("wwwwwwwwwwww wA..g...b..w w.x..o....gw w..b...x...w wg...b..o..w w.b..g...x.w " \
              "wwwwwwwwwwww", room, " ")
        for (first = 0; first < rooms; first += 10) for (row = 1; row <= 7; row++) {
            for (i = first; i < first + 10 && i < rooms; i++) {
                text = room[row]
                if (i > 0) gsub(/A/, ".", text)
                if (i >= furnished) gsub(/[gxbo]/, ".", text)
                printf "%s", text
            }
            print ""
        }
    }' >"$folder/level.txt"
}

# Usage: rate NAME ARGUMENT...
rate() {
    name=$1
    shift
    "$tileproof" bench "$@" --seconds "${DURATION:-2}" | awk -v name="$name" '$1 == name { print $2 }'
}

printf '%6s %10s %12s\n' rooms furnished 'ns a tick'
for size in '1 1' '10 10' '100 100' '10 1' '100 1'; do
    rooms=${size% *} furnished=${size#* }
    level "$rooms" "$furnished"
    ticks=$(rate advance_per_s "$folder/level.txt" --game "$folder/game.txt")
    printf '%6d %10d %12d\n' "$rooms" "$furnished" $((1000000000 / ticks))
done

# All of the pile moves, meets the rest of it and steps back, in every tick.
printf '%6s %12s\n' pile 'ns a tick'
printf 'xww\nAww\n' >"$folder/level.txt"
for depth in 100 1000; do
    cat >"$folder/game.txt" <<END
BasicGame square_size=20
    SpriteSet
        ball > Missile orientation=RIGHT speed=0.5
    LevelMapping
        x > $(seq $depth | awk '{ printf "ball " }')
    InteractionSet
        ball ball > stepBack
END
    ticks=$(rate advance_per_s "$folder/level.txt" --game "$folder/game.txt")
    printf '%6d %12d\n' $depth $((1000000000 / ticks))
done

dungeon=examples/vgdl/dungeon
for jobs in 1 2; do
    printf 'batch of 256 dungeons, --jobs %d: %d steps a second\n' "$jobs" \
        "$(rate batch_steps_per_s $dungeon/level0.txt --game $dungeon/game.txt --jobs "$jobs")"
done
