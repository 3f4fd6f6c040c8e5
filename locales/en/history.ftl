history-too-early = this run starts at step { $step }, so it cannot go back further
history-undone = What you changed at step { $step } is undone, and comes back if you reach that step again.
history-forgotten = What you had changed from step { $step } on is forgotten.
history-restarted = A new `start` begins the run again, at step 0.
history-on-start = `on_start` runs at the next `reset`.
history-lost-param = `{ $name }` could not keep its value of { $value }.
history-lost-outside = { $count ->
    [one] One cell is outside the new world, and was not kept.
   *[other] { $count } cells are outside the new world, and were not kept.
}
history-lost-state = { $count ->
    [one] State `{ $state }` is gone, so one cell was emptied.
   *[other] State `{ $state }` is gone, so { $count } cells were emptied.
}
history-lost-field = The world has another size, so the field `{ $name }` starts afresh.
history-lost-property = The property `{ $name }` of `{ $kind }` was not kept.
history-lost-agents = { $count ->
    [one] One `{ $kind }` has no place in the new world, and was not kept.
   *[other] { $count } `{ $kind }` have no place in the new world, and were not kept.
}
history-no-step-yet = Cell { $place } is `{ $state }`, and no step has led to that yet. Take a `step`, then ask again.
history-sampled = The run is long, so one step in { $every } is written.
history-since = This starts at step { $step }, where the world was redefined.
history-left-out = The file starts from step 0, with only the cells drawn there. `save` keeps the world as it is now.
