// The rule has the last word on every plan that applies.
select__option(_, _, Plan, _) :- Plan = { @Label +!_ : _ <- _ } & Label =.. [_, _, Marks] & not .member(risky, Marks).
!cross.
@jump[risky] +!cross <- .print("jumping"); .stopMAS.
@bridge +!cross <- .print("taking the bridge"); .stopMAS.
