//! Reading and writing what users edit, and telling them what is wrong with it.
