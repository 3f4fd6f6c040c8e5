engine-the-table = the rule's table
engine-tree-too-big = this rule is too intricate to write out as a tree within { $limit } of memory
engine-tree-too-big-help = Fewer states, or fewer variables repeated in one row, make the tree smaller.
engine-background = this rule changes cells in empty surroundings, so it would fill an infinite world
engine-background-help = Give the world a size, as in `world 200 x 200 torus`.
engine-too-far = some cells lie more than 2^62 cells from the origin, which only HashLife can hold
engine-too-far-help = Try `--engine hashlife`.
