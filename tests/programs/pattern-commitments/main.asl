// smc fails its goal on the failure condition; rc succeeds it when the motive goes.
keen.
!go.
+!go <- .at("now +50", { +!storm }); !sail; .at("now +50", { +!bored }); !fish; .print("home").
+!sail <- !across.
-!sail <- .print("turned back").
+!storm <- +storm.
+!bored <- -keen.
{ begin smc(across, storm) }
+!across <- .print(sailing); .wait(1000).
{ end }
{ begin rc(fish, keen) }
+!fish <- .print(fishing); .wait(1000); .print(never).
{ end }
