run-timeout = the time limit of { $seconds } s has passed
run-timeout-help = `--timeout` sets the limit.
run-interrupted = interrupted
run-failed = The run stopped after step { $step }, with seed { $seed }.
run-kept = The steps done are kept in { $names }.
run-surveying = framing the picture
run-too-fast = a GIF plays at most { $most } frames a second, so this one will
run-too-fast-help = `--every 2` makes it twice as fast.
