run-timeout = the time limit of { $seconds } s has passed
run-timeout-help = `--timeout` sets the limit.
run-interrupted = interrupted
