common-help = help:
common-did-you-mean = did you mean `{ $name }`?
common-and = { $first } and { $last }
common-or = { $first } or { $last }
common-bytes = { $amount } { $unit ->
    [0] bytes
    [1] KiB
    [2] MiB
    [3] GiB
    [4] TiB
    [5] PiB
   *[6] EiB
}
common-memory = { $what } needs { $needed } of memory, and the limit is { $limit }
common-memory-full = { $what } has reached the memory limit of { $limit }
common-memory-help = `--max-memory` sets the limit, as in `--max-memory 8GiB`.
common-the-world = the world
common-the-pattern = the pattern
