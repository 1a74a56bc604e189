#!/bin/sh
# Trains the built-in policies again: all of them, or those that are named.
# MOTIVE is the program to use, if not the `motive` on the PATH.
set -eu
motive=${MOTIVE:-motive}
folder=$(dirname "$0")
wanted=$*

train() {
    name=$1
    shift
    case " ${wanted:-$name} " in
    *" $name "*) "$motive" train "$@" --seed 1 --out "$folder/$name.ron" --curve /dev/null ;;
    esac
}

train_for_the_team() {
    train "$@" --rewards team --algorithm sarsa_lambda --discount 1 --trace-decay 1
}

train rl_impostor rl_impostor --games 5000
train rl_crewmate rl_crewmate --games 5000

train_for_the_team team_one rl_impostor --impostors methodical:3,rl_impostor:1 --games 30000 \
    --epsilon 0.4..0.15 --learn-rate exp:0.02..0.001
train_for_the_team team_four rl_impostor --games 15000 --epsilon 0.3..0.1 --learn-rate exp:0.05..0.003

# One player's choice moves a voyage's result little, so these need many games and small steps.
train rl_schemer rl_schemer --crew detective --impostors schemer:1,rl_schemer@untrained:1 \
    --games 12000 --learn-rate exp:0.02..0.001
train rl_detective rl_detective --crew detective:3,rl_detective@untrained:4 --impostors schemer \
    --games 15000 --learn-rate exp:0.03..0.001

# A character is dealt into one seat by default. Seats on both sides give it more to learn from.
for character in seven juno fig; do
    train $character $character --crew $character@untrained:3,detective:4 --impostors $character@untrained:2 \
        --games 4000 --epsilon 0.9..0.4 --learn-rate exp:0.15..0.006
done
