saved-the = the saved world
saved-cut-off = the saved world `{ $name }` is cut off: its end is missing
saved-damaged = the saved world `{ $name }` is damaged
saved-newer = `{ $name }` was saved by a newer version of lifescript, in format { $version }; this one reads format { $known }
saved-unwritable = this world cannot be saved
