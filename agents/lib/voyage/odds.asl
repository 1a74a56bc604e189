// From clues to probabilities, by Bayes' rule over every team that could be the impostors.
//
//     clue(Who, Why, Points)        every team with Who in it gains Points
//     one_of(Group, Why, Points)    one of Group is an impostor: a team with none of them loses Points
//     cleared_by(Who, Witness, Why, Points)   a team with Who in it, but not Witness, loses Points
//
// Each 15 points double a team's weight. A player's chance is the share of all the weight that its
// teams hold. A bot may add clues and groups of its own, as facts or as rules.

{ says(suspicion(Who, Total), "the clues against {Who} added up to {Total}") }
{ says(prime_suspect(Who, Total), "it suspected {Who} most, with a score of {Total}") }
{ says(chance(Who, Percent), "it put the chance that {Who} was an impostor at {Percent}%") }
{ says(likeliest(Who, Percent), "it thought {Who} the likeliest impostor, at {Percent}%") }
{ says(weighed(Who, Percent), "of the teams that could be the impostors, those with {Who} held {Percent}% of the weight") }
{ says(heaviest(Who, Percent), "of the teams that could be the impostors, those with {Who} held the most weight, {Percent}%") }
{ says(stakes(_, _), "it gave each team the points of its members, less those of each group that it had nobody in") }
{ says(team(_, _, _, Team, Points), "{Team} had {Points} points") }
{ says(share(Who, _, _, Percent), "with each 15 points doubling a weight, {Who}'s teams came to {Percent}%") }
{ says(impostors_left(Count), "the impostors still to be found numbered {Count}") }
{ says(one_of(Group, _, _), "one of {Group} had to be an impostor") }
{ says(cleared_by(Who, Witness, _, _), "{Who} was in the clear, unless {Witness} was an impostor too") }
{ says(not clue(Who, _, _), "there was no clue against {Who}") }
{ says(candidate(Who), "{Who} was among the players left") }
{ says(groups_with(Who, []), "no argument tied {Who} to anyone else") }
{ says(groups_with(Who, [_ | _]), "what it knew tied {Who} to others") }
{ says(not in_group(Who, _), "no argument tied {Who} to anyone else") }
{ pin(chance(_, _), role(crewmate)) }

suspicion(Who, Total) :-
    .setof(weighs(Why, Weight), clue(Who, Why, Weight), Clues) & sum_of(Clues, Total).

sum_of([], 0).
sum_of([Clue | Clues], Total) :-
    .findall(Weight, .member(weighs(_, Weight), [Clue | Clues]), Weights) & Total = math.sum(Weights).

chance(Who, Percent) :- candidate(Who) & suspicion(Who, _) & groups_with(Who, _) & weighed(Who, Percent).

// In these two the later conjuncts only repeat the winner's case, so that an explanation can unfold it.

likeliest(Who, Percent) :- heaviest(Who, Percent) & suspicion(Who, _) & groups_with(Who, _).

prime_suspect(Who, Total) :-
    .findall(rated(Sum, Other), aboard(Other) & suspicion(Other, Sum), Ratings)
    & .max(Ratings, rated(Total, Who)) & suspicion(Who, Total).

groups_with(Who, Groups) :- .findall(Group, in_group(Who, Group), Groups).

in_group(Who, Group) :- one_of(Group, _, _) & .member(Who, Group).
in_group(Who, [Who, Witness]) :- cleared_by(Who, Witness, _, _).

// The arithmetic. Stakes has a stake(Who, Weight) for each member of each team.

weighed(Who, Percent) :- stakes(Stakes, Total) & share(Who, Stakes, Total, Percent).

heaviest(Who, Percent) :-
    stakes(Stakes, Total)
    & .findall(rated(Share, Other), aboard(Other) & share(Other, Stakes, Total, Share), Ratings)
    & .max(Ratings, rated(Percent, Who)).

share(Who, Stakes, Total, Percent) :-
    .findall(Weight, .member(stake(Who, Weight), Stakes), Weights)
    & Percent = math.round(100 * math.sum([0 | Weights]) / Total).

impostors_left(Count) :- impostors(All) & .count(expelled(_, impostor), Gone) & Count = All - Gone.

candidate(Who) :- aboard(Who) | expelled(Who, unknown).

stakes([Stake | Stakes], Total) :-
    impostors_left(Size)
    & .findall(rated(Points, Who), candidate(Who) & suspicion(Who, Points), Players)
    & .setof(group(Members, Points), one_of(Members, _, Points), Sets)
    & .setof(word(Who, Witness, Points), cleared_by(Who, Witness, _, Points), Words) & .concat(Sets, Words, Groups)
    & .findall(stake(Who, Weight),
               team(Size, Players, Groups, Team, Points) & Weight = 2 ** (Points / 15) & .member(Who, Team),
               [Stake | Stakes])
    & .findall(Weight, .member(stake(_, Weight), [Stake | Stakes]), Weights) & Total = math.sum(Weights) / Size.

team(Size, Players, [], Team, Points) :- pick(Size, Players, Team, Points).
team(Size, Players, [Group | Groups], Team, Points) :-
    pick(Size, Players, Team, Gain)
    & .findall(Loss,
               .member(group(Members, Loss), [Group | Groups]) & .intersection(Members, Team, [])
               | .member(word(Who, Witness, Loss), [Group | Groups]) & .member(Who, Team) & not .member(Witness, Team),
               Losses)
    & Points = Gain - math.sum([0 | Losses]).

pick(1, Players, [Who], Points) :- .member(rated(Points, Who), Players).
pick(Size, Players, [Who | Team], Points) :-
    Size > 1 & .suffix([rated(Own, Who) | Later], Players) & pick(Size - 1, Later, Team, Others)
    & Points = Own + Others.
