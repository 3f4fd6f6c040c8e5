habit-no-such-word = lifescript has no `{ $word }` here
habit-print = Remove it. To see values, type `why 3, 4` or `agents` at the prompt of `lifescript repl`, or declare a column, as in `measure m = mean(deer.energy)`.
habit-end = A block starts with `{"{"}` and ends with `{"}"}`, and needs no other word.
habit-needless = Remove this statement: nothing is needed in its place.
habit-return = A value is named with `=`, as in `define double(n) = 2 * n`. To skip actions, put them in an `if`.
habit-break = Put what ends the loop in its condition, as in `while n < 10 and not found {"{"} … {"}"}`.
habit-logarithm = Write `ln` for the natural logarithm, or `log10` for base 10.
habit-power = A power is written with `^`, as in `a ^ 2`.
habit-input = Declare a value as in `param size = 10`, and change it as in `--set size=20`.
habit-any = Count them, as in `count(deer within 3) > 0` or `here(deer) > 0`.
habit-one-of = Pick one as in `with deer within 3 as prey {"{"} … {"}"}`, adding `by min distance` for the nearest, or several as in `ask 5 deer anywhere {"{"} … {"}"}`.
habit-of = a property follows its owner and a dot, as in `prey.energy`, `my.energy` or `mean(deer.energy)`
habit-kind-help = The number is followed by the name of a kind that `agent` declares, in place of `{ $kind }`.
habit-block-help = It belongs inside `{ $block }`.
habit-go-help = What agents do goes in the `each step` of their own `agent` block.
habit-pcolor-help = A cell has the colour of its state, so give it a state that `states` declares.
habit-else-help = `else` takes no condition: write `else if` for one.
habit-set-look = an agent’s `{ $name }` is not set by an action
habit-set-look-help = Declare it before `each step`, as in `look red dot if energy < 5`. The first `look` that holds is drawn.
habit-lone-value = this changes nothing: write `{ $ours }`
habit-for-in = `for` counts from one number to another
habit-for-in-help = For agents write `with each { $kind } { $reach } as { $name } {"{"} … {"}"}`.
habit-append = a list keeps its length
habit-append-help = Make it as long as needed, as in `[0 for i in 1..10]`, and change an item with `L[i] = …`.
habit-space-in-name = a name cannot hold spaces: write `{ $name }`
habit-sign-in-name = a name cannot hold `{ $sign }`: write `{ $name }`
habit-quotes = remove the quotes, and write `{ $name }`
habit-text-value = a value cannot be a text
habit-text-value-help = Use `true` and `false`, or a number for each case: `param sick = 1` gives one a name.
habit-sign-after = `{ $word }` takes no `{ $sign }`: remove it
habit-sides = the sides of a world are joined by `x`: write `{ $example }`
habit-product = a product needs its `*`, and a name cannot start with a digit
habit-two-statements = another statement starts here: put a new line or `;` between the two, and nothing else
habit-half-comparison = each side of `and` or `or` is a whole comparison, as in `n > 2 and n < 5`
habit-extra-brace = going by the indentation, this `{"}"}` is one too many: remove it
habit-rhai = in rhai, `{ $theirs }` is written `{ $ours }`
habit-rhai-help = Blocks go between braces, and statements end with `;`, as in `fn after_step(world) {"{"} print(world.step); {"}"}`.
habit-near-miss = this is written `{ $ours }`
habit-as-help = `with` gives a name to the one that it picks, as in `as other {"{"} other.energy -= 1 {"}"}`. To have that one run the block, write `ask` in place of `with`.
habit-by-help = `by min { $value }` takes the lowest, `by max { $value }` the highest, and `by chance { $value }` draws in proportion.
habit-global = remove this statement: a `global` is declared once, outside any block, and can then be changed anywhere
habit-stop = To end the run, write `stop when CONDITION` outside any block. To skip actions, put them in an `if`.
habit-angle = An angle is in degrees to the right: `45` is to the right, and `-45` to the left.
habit-nearest = Remove it, and add a reach and `by min distance`, as in `with deer anywhere by min distance as prey`.
habit-links = For a kind called `person`, `count(person linked)` is the number of an agent’s links, and `ask each person linked {"{"} … {"}"}` reaches those at their other ends.
habit-own-action = an agent acts without being named: write just `{ $action }`
habit-own-action-help = To have another one act, pick it, as in `ask { $kind } here {"{"} { $action } {"}"}`.
habit-delay = A cell keeps no time. Give it a state for each step of the wait, as in `fire -> ember` and `ember -> empty`, or end it by chance, as in `fire -> empty with chance 1 / 3`.
habit-cell-else = a line of `cells` has no `else`: a cell that no line changes keeps its state, and another outcome is another line, below this one
habit-runs = a share of a test’s runs is written as in `in 80% of runs`
habit-choice = `chance(50%)` is true or false at random, `random_int(1, 3)` is a whole number, and `with deer within 3 as prey {"{"} … {"}"}` picks an agent.
habit-cell-if = in `cells`, the condition comes last and has no braces, as in `tree -> fire if neighbours(fire) > 0`
habit-spawn-kind = `spawn` needs the kind of the newborn, as in `spawn deer { $place }`
habit-for-list-help = For a list write `for i in 0..length({ $list }) - 1 {"{"} … {"}"}`, whose item is `{ $list }[i]`.
habit-whole-line-help = The whole line is then `{ $line }`.
habit-macro = `#` starts a comment, so this line declares nothing: write `{ $ours }`
habit-data = A file is read as in `global rain = file "weather.csv" column "mm"` for a list, `field altitude = file "map.asc"` for a map, and in `start`, `deer from "deer.csv"` for agents or `file "glider.rle"` for cells.
habit-needless-word = `{ $word }` is not needed here
habit-first-word = `{ $word }` is missing at the start of this line
habit-broken-line = a statement ends with its line, so these two lines must be one
habit-other-form = this statement is not understood with its words and signs arranged in this way
habit-loops = The loops are `repeat 3 {"{"} … {"}"}`, `while energy > 0 {"{"} … {"}"}` and `for i in 1..10 {"{"} … {"}"}`.
habit-switch = Test each case in turn, as in `if n == 0 {"{"} … {"}"} else if n == 1 {"{"} … {"}"} else {"{"} … {"}"}`.
habit-whole-division = lifescript has no `//`: write a whole division as in `floor(a / b)`, and start a comment with `#`
habit-percent-of-name = `%` follows only a written number: remove it, or write `{ $name } / 100` if that goes from 0 to 100
habit-agents = Write the name that `agent` gives to their kind, as in `count(deer)` or `ask each deer anywhere {"{"} … {"}"}`.
habit-export = Remove it. Results are written by options, as in `lifescript run FILE --csv out.csv --gif out.gif`.
habit-missing-before = { $wanted } is missing before `{ $next }`
habit-which-change-help = `=` gives a new value, `+=` adds to the old one, `-=` takes from it, and `*=` multiplies it.
habit-if-or-while-help = `if` runs its block once if the condition holds, and `while` repeats it for as long as it does.
habit-two-readings = this line is not understood as it is written, and could mean two things
habit-either-help = Write either `{ $first }` or `{ $second }`.
habit-sequel-help = After that change, this remains to mend on the line: { $mistake }.
habit-define-result = a `define` with a block does actions, and gives no value
habit-timer = Nothing lasts by itself. Count the steps in a property. For example, `delay = 10` here, then `delay -= 1` at each step, and `if delay == 0 {"{"} … {"}"}`.
habit-about = For a value that is near another, write a range, as in `n in 9..11`, or `abs(n - 10) <= 1`.
habit-inherit = Each kind lists its own properties. Actions that several kinds share go in a `define`.
habit-range = a range is not a value, and stands only after `in`
habit-range-help = `n in 1..5` tests a number, `random_int(1, 5)` draws one, `[i for i in 1..5]` lists them, and `for i in 1..5 {"{"} … {"}"}` takes each in turn.
habit-wall = `can_move(1)` is false in front of a wall, as in `if not can_move(1) {"{"} turn around {"}"}`.
habit-settled = `stop when changed == 0` ends a run once nothing changes, and `stop when count(deer) == 0` once a kind has died out.
habit-all = Count those that fail the test, as in `count(deer where not sick) == 0`. `count(deer)` is the number of all the agents of a kind, and `count(_)` that of all the cells.
habit-list = A list is written `[1, 2, 3]` or `[0 for i in 1..10]`. Its first item is `L[0]`, and its last `L[length(L) - 1]`.
habit-infinity = Write a large number, such as `1e9`.
habit-evaporate = Multiply the field by what is left: for example, `scent *= 90%` loses a tenth.
habit-numbered-states = states take their numbers from their order: write only their names and colours, as in `states empty, tree green`
habit-for-other-help = Give its first and last numbers, as in `for { $name } in 1..10`. Agents are taken in turn as in `with each { $kind } anywhere as { $name } {"{"} … {"}"}`.
habit-move-forward = an agent goes straight on with `forward N`, where N is the distance, and without `move`
habit-one-arrow = a line has only one arrow: write each change on its own line, or put `;` between two
