run-timeout = the time limit of { $seconds } s has passed
run-timeout-help = `--timeout` sets the limit.
run-interrupted = interrupted
run-failed = The run stopped after step { $step }, with seed { $seed }.
run-kept = The steps done are kept in { $names }.
run-surveying = framing the picture
run-too-fast = a GIF plays at most { $most } frames a second, so this one will
run-too-fast-help = `--every 2` makes it twice as fast.
run-example = No file is called `{ $typed }`, so this is the built-in example `{ $name }`.
run-source-too-large = the start is too large to go in the picture, whose limit is { $limit }, so it cannot be replayed
run-source-too-large-help = A pattern is smaller gzipped, or as macrocell. `--no-source` silences this.
run-check-errors = { $name }: { $count ->
    [one] 1 error
   *[other] { $count } errors
}
run-check-warnings = { $name }: { $count ->
    [0] ok
    [one] ok, with 1 warning
   *[other] ok, with { $count } warnings
}
run-test-file = { $name }:
run-test-none = {"  "}no test
run-test-passed = {"  "}ok      { $name }
run-test-failed = {"  "}FAILED  { $name }
run-test-total = { $passed } passed, { $failed } failed
run-test-broken = { $count ->
    [one] 1 file has errors, so its tests did not run
   *[other] { $count } files have errors, so their tests did not run
}
run-examples-hint = Run one with `lifescript run deer.rule --gif deer.gif`, or copy it with `lifescript new mine.rule --from deer`.
run-no-example = there is no example called `{ $name }`
run-no-example-help = `lifescript examples` lists them.
run-new-exists = `{ $name }` exists already
run-new-exists-help = Choose another name, or remove that file first.
run-new-done = Created `{ $name }`. Try `lifescript run { $name } --gif out.gif`.
run-replay-same = `{ $name }` matches: the run to step { $step }, with seed { $seed }, gives the same bytes.
run-replay-same-pixels = `{ $name }` matches: the run to step { $step }, with seed { $seed }, gives the same pixels, stored in another way.
run-replay-differs = `{ $name }` differs from what its source gives, run to step { $step } with seed { $seed }. It was edited, or made by another version.
run-saved-option = `{ $option }` does not apply to a saved world, which goes on with what it holds
run-saved-option-help = `--set` and `--seed` do. To change more, `load` it at the prompt, or get its source with `lifescript bundle`.
run-saved-source = this is the source of a world saved at step { $step }, and it starts again from step 0
