+!print_all_day <- !print; !print_all_day.

+!print <- claim; !print_or_retry.

+!print_or_retry : has_printer <- +printed; release.
+!print_or_retry <- claim; !print_or_retry.
