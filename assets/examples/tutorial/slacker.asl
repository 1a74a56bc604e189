// A classic crewmate with a planted bug. docs/tutorial.md finds it.

!work.

@search[says("it does not know whether a machine here is broken")]
+!work : state(standing) <- look; !work.

@see_to_room
+!work <- !service; !work.

worth_repairing :- state(taskDetected) & progress(Fixed, Machines) & Fixed > Machines.

@repair[says("it found a broken machine")]
+!service : worth_repairing <- repair.

@move_on[says("it saw nothing worth repairing")]
+!service <- move.

+dispute(_, _) <- abstain.
