// Only the plans for the pattern's own goal must make it believed.
!start.

+!start <- !fed; .print("fed").

{ begin dg(fed) }
+!fed <- !cook; +fed.
+!cook <- .print("cooking").
{ end }
