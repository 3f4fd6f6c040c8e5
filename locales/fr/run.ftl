run-timeout = la limite de temps de { $seconds } s est dépassée
run-timeout-help = `--timeout` règle la limite.
run-interrupted = interrompu
