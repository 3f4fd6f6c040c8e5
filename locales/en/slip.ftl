slip-covered = `fill` covers every cell, so what was placed before it is lost
slip-covered-label = this is covered
slip-covered-help = Put `fill` first in `start`.
slip-count = `{ $text }` counts in the whole world, and not around this cell
slip-count-help = Did you mean `{ $meant }`? If not, name the total with `measure`, and use that name.
slip-unreached = this never runs
slip-unreached-label = the agent’s step ends here
slip-unreached-help = Move it above that line, or remove it.
slip-minus = this gives `{ $name }` a negative value, and does not lower it
slip-minus-help = To lower it write `-=`. For a negative value, put a space before the `-`.
slip-line = this world is one line of cells, since `*` multiplies
slip-fraction = `random` gives a number with a fraction, which almost never equals another
slip-fraction-help = `random_int` gives a whole number, and `chance(10%)` holds one time in ten.
slip-degrees = `{ $function }` takes radians, and this is in degrees
slip-never = this never holds
slip-never-help = No value passes both tests. Should `and` be `or`?
slip-always = this always holds
slip-always-help = Every value passes one of the two tests. Should `or` be `and`?
slip-draw-help = The number that is drawn is from { $low } to { $high }. For something that happens by chance, write it as in `chance(30%)`.
slip-some-help = A count is never below 0. For at least one, write `> 0`, and for none `== 0`.
slip-same-sides = this compares a value with itself
slip-same-sides-help = In a `where`, `{ $name }` is the candidate’s, and `my.{ $name }` that of the agent that acts.
slip-endless = once begun, this loop never ends: nothing in it changes `{ $name }`
slip-endless-help = Add a line such as `{ $name } += 1` to its block, or use `repeat`.
slip-mean-heading = the plain mean of the headings 350 and 10 is 180, and not 0
slip-look = this `look` is never drawn
slip-look-help = The first `look` that holds is drawn, so put the one without `if` last.
slip-ask-one = this asks one `{ $kind }`, drawn at random
slip-ask-one-help = Write `ask each { $kind }` for all of them, or `ask 1 { $kind }` if one is meant.
slip-copy = `{ $name }` is a copy of the argument, so changing it here changes nothing else
slip-copy-help = Change the property or the global by its own name, or give a value, as in `define more(n) = n + 1`.
slip-one-run = this test has no `seeds`, so it makes only one run
slip-past-end = a range includes its end, and the last item of a list is at its length less 1
slip-own = this is the `{ $name }` of the agent that acts, which is true already
slip-percentage = `{ $share }` is a plain number, and not a share of `{ $name }`
slip-percentage-help = For a share of it, write `{ $meant }`. For this number, write it without `%`.
slip-steps = `steps` sets the length of a run, and takes no step in a test
slip-diffuse = this spreads the whole field once for each agent, at every step
slip-diffuse-help = For once a step, move it to the field: `field { $name } = 0 {"{"} each step {"{"} diffuse { $share } {"}"} {"}"}`.
slip-not-free = only a `free` agent can go part of a cell
slip-newborn = in the block of a `spawn`, `{ $name }` is the newborn’s own, which has only its initial value
slip-newborn-help = The parent’s is `my.{ $name }`.
slip-swapped = these arguments have the names of those of `{ $name }`, in another order
slip-not-free-turn = only a `free` agent can turn by any angle
slip-part-agent = a number of agents is a whole number
slip-part-agent-help = Give their number, or for a share of the cells write `{ $example }`.
slip-clamped = this is outside the field’s range, so the field starts at the nearer end of it
slip-clamped-help = Change the value, or widen the range after `in`.
slip-ahead = `ahead` takes what to read first, and then the angle
slip-sprinkled = `random` can fall on any cell, even one that was placed before it
slip-sprinkled-label = this is lost in some runs
slip-sprinkled-help = Put `random` before the cells that are placed one by one.
slip-hiding-let = this `let` makes a new `{ $name }`, and the one outside the block does not change
slip-hiding-let-help = To change that one, remove the word `let`.
slip-skipped = `{ $name }` can pass { $value } without ever being exactly { $value }
slip-over-cells = this is taken on every cell of the world, even where no agent stands
slip-over-cells-help = Add `for each { $kind }` after it to take it around each agent of that kind, or `for each cell` if the cells are meant.
slip-give-or-take = `+-` only subtracts, and gives no margin
slip-commented-colour = `#` starts a comment, so this colour and the rest of its line are not read
slip-coordinates = these `x` and `y` hide the agent’s position, and changing them does not move it
slip-coordinates-help = Remove both: every agent has a position. Place it as in `1 deer at 5, 5`, and move it with `move by DX, DY` or `jump to X, Y`.
slip-remainder-help = A remainder is from 0 up to, but not, { $divisor }. For once in so many, compare it with 0.
slip-range-help = `{ $name }` is kept from { $low } to { $high }. Change this number, or widen the range in its declaration.
slip-only-given-help = `{ $name }` is only ever { $values }. To make it grow or fall, write `{ $name } += 1` or `{ $name } -= 1` in `each step`: `=` alone replaces it.
slip-branch-help = Only the first branch whose condition holds is run, so put the narrower condition first.
slip-same-score = this is the same for every candidate, so it chooses none of them
slip-just-cleared = `{ $name }` is always 0 here
slip-just-cleared-label = it was just set to 0
slip-just-cleared-help = Swap the two statements, to use it before it is cleared.
slip-radians = a turn is in degrees, and this is in radians
slip-restarted = a `let` starts again at each step, so `{ $name }` keeps nothing from the step before
slip-restarted-help = Remove this line. In an agent, declare `{ $name } = { $value }` before `each step`; for the whole world, declare `global { $name } = { $value }` outside any block.
