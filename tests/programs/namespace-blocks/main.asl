// Inside a block, `::` and `this_ns` mean the block's namespace.
item(outside).
!shop::count.

{ begin namespace(shop) }
item(jam). item(tea).

+!count <- .findall(X, ::item(X), All); .print(this_ns, " has ", All); !stocked.

{ begin ebdg(stocked) }
+!stocked <- .print("ordering").
+!stocked <- .print("fetching"); +stocked.
{ end }
{ end }
