!main.

+!show <- .findall(Room, in(Room), Rooms); .print(Rooms).

+!main
   <- +in(hall)[who(ann)];
      -+in(attic)[who(bob)]; !show;
      -+in(cellar)[who(ann)]; !show;
      +{tall(H) :- H > 2};
      if (tall(3)) { .print(tall) };
      -{tall(H) :- H > 2};
      if (not tall(3)) { .print(unknown) };
      .stopMAS.
