//! Q-tables as a view of beliefs, rewards, training and policy files.
