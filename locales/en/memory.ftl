memory-passed = the run has passed the memory limit, and cannot go on
memory-refused = the system has no more memory for this run
memory-help = `--max-memory` sets the limit. A smaller world or fewer steps need less.
