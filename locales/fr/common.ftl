common-help = aide :
common-did-you-mean = vouliez-vous dire `{ $name }` ?
common-and = { $first } et { $last }
common-or = { $first } ou { $last }
common-bytes = { $amount } { $unit ->
    [0] octets
    [1] Kio
    [2] Mio
    [3] Gio
    [4] Tio
    [5] Pio
   *[6] Eio
}
common-memory = { $what } demande { $needed } de mémoire, et la limite est de { $limit }
common-memory-full = { $what } a atteint la limite de mémoire de { $limit }
common-memory-help = `--max-memory` règle la limite, par exemple `--max-memory 8GiB`.
common-the-world = le monde
common-the-pattern = le motif
