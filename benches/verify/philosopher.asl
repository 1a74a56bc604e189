!dine.

+!dine : forks(Low, High) <- take(Low); take(High); +eating; -eating; put(High); put(Low); !dine.
