syntax-too-big = { $name } is larger than { $limit }, the limit for a rule file
syntax-too-many-words = a rule file holds at most { $limit } words and signs
syntax-too-deep = blocks and expressions are nested more than { $limit } deep, which is the limit
syntax-too-long = this expression has more than { $limit } operators, which is the limit
syntax-split-help = split it into parts, and name them with `let` or `param`.
syntax-huge-number = this number is too large
syntax-four-dimensions = a world has three dimensions at most
syntax-twice = `{ $words }` can be written only once here

syntax-open-string = this text has no closing quote
syntax-open-brace = a `{"{"}` is never closed by a `{"}"}`
syntax-open-bracket = a `(` is never closed by a `)`
syntax-opened-here = opened here
syntax-stray-brace = this `{"}"}` closes nothing
syntax-stray-bracket = this `)` closes nothing

syntax-a-value = a value
syntax-a-name = a name
syntax-a-text = a text in double quotes
syntax-a-colour = a colour
syntax-a-state = a state
syntax-a-rule = a rule string
syntax-a-size = a size or `infinite`
syntax-empty = expected { $wanted }, but there is nothing
syntax-missing = { $wanted } is missing after `{ $last }`
syntax-expected = expected { $wanted }, but found `{ $found }`
syntax-unexpected = `{ $found }` was not expected here
syntax-example-help = for example: `{ $example }`
syntax-continued-help = the line above ends with `{ $sign }`, so this one continues it.

syntax-unknown = no statement starts with `{ $word }` here
syntax-keywords-help = a statement here starts with { $keywords }.
syntax-agent-help = an agent has a look, as in `look red triangle size 2`, properties such as `energy = 10`, and its actions in `each step {"{"} … {"}"}`.
syntax-prompt-help = write a command, a declaration or an expression. `help` lists them.
syntax-command-in-file = `{ $word }` is a command, and cannot stand here
syntax-command-help = commands go in a `test` block, or at the prompt of `lifescript repl`.
syntax-belongs-in = `{ $word }` belongs inside `{ $block }`
syntax-belongs-outside = `{ $word }` cannot be declared inside this block
syntax-belongs-outside-help = move it out, or add the `{"}"}` that should come before it.
syntax-orphan = `{ $word }` must follow `{ $opener }`
syntax-bare-assignment = to give `{ $name }` a value, write `{ $keyword } { $name } = …`

syntax-not-a-cell = `{ $found }` is not a cell in a pattern
syntax-cells-help = draw state 0 as `.`, state 1 as `O` or `*`, and the others as digits. Rows end at a new line or `/`.
syntax-bare-colour = `#` starts a comment, so this colour needs quotes: `"{ $colour }"`

syntax-comma-thousands = the comma in `{ $typed }` may be a decimal comma, or separate thousands
syntax-comma-list = the comma in `{ $typed }` may be a decimal comma, or separate two values
syntax-comma-help = write `{ $decimal }` or `{ $other }`.
syntax-comma-here = a decimal comma cannot be read here: write a point, as in `0.5`
syntax-chained = comparisons cannot be chained
syntax-chained-help = join them with `and`, as in `1 < x and x < 4`, or use a range, as in `x in 2..3`.

syntax-habit = lifescript writes `{ $theirs }` as `{ $ours }` here
syntax-habit-comment = a comment starts with `#`, not with `{ $theirs }`
syntax-habit-modulo = `%` makes a percentage of a number; for a remainder write `mod`, as in `x mod 2`
syntax-habit-equals = `=` gives a value; to compare two values, write `==`
syntax-habit-block = a block goes between `{"{"}` and `{"}"}`, with no `{ $theirs }`
syntax-habit-spaced-number = a number has no spaces: write `{ $plain }` or `{ $parted }`
syntax-habit-nearest = leave out the word before this one: an agent always picks the nearest
syntax-two-reaches = `{ $first }` and `{ $second }` both say where to look: keep one
syntax-two-reaches-help = The other can be a condition, as in `linked where distance < 5`.
syntax-forms-help = other forms: { $forms }
syntax-field-help = a field has a `look`, such as `look black..lime`, and `each step {"{"} … {"}"}`. Its bounds go in its heading, as in `field grass = 1 in 0..5`. A setting is declared outside it, as in `param regrow = 0.05`.
syntax-actions-help = it can also change a value, as in `energy -= 1` or `scent *= 0.9`, or use a `define`.
syntax-start-help = agents are placed as in `10 deer`, `1 deer at 5, 5` or `deer from "deer.csv"`.
syntax-action-in-test = `{ $word }` is an action, and cannot stand among commands
syntax-action-in-test-help = `step 5` takes five steps, and `expect` checks a condition. Actions go inside `start {"{"} … {"}"}` to set the world up, or `do {"{"} … {"}"}` to change it now.
syntax-misused = this is not a statement that `{ $word }` can start
syntax-change-help = a value is changed as in `{ $name } = 0` or `{ $name } += 1`, and an item of a list as in `L[i] = 0`.
syntax-comment-help = if this line is a comment, start it with `#`.
syntax-whole-help = the statement ends with `{ $last }`, and takes nothing more.
syntax-may-end-help = after `{ $last }` the statement can end, or go on with { $next }.
syntax-next-help = after `{ $last }` can come { $next }.
syntax-unit-help = a number has no unit: if `{ $word }` is one, or a remark, remove it or put it in a comment after `#`.
syntax-missing-between = a value is missing between `{ $first }` and `{ $second }`
syntax-cell-line-help = a line of `cells` only gives a cell its next state, and needs no `each step`. Name a formula with `define`, outside the block. For other changes, write `each step {"{"} ask each cell where … {"{"} … {"}"} {"}"}` outside it too.
syntax-row-help = a row has only states, `->` and the next state. A variable is declared as in `var a = {"{"}1, 2{"}"}`. A symmetry goes in the heading, as in `table rotate4 {"{"}`. For a condition or a chance, write `cells` in place of `table`.
syntax-cell-help = an agent changes the state of its own cell with `cell = …`, and that of another with `ask cell at X, Y {"{"} cell = … {"}"}`.
syntax-in-hooks = `{ $name }` is a hook, and belongs inside `hooks {"{"} … {"}"}`
syntax-closes-here = going by the indentation, its `{"}"}` belongs after this
syntax-closes-before = its `{"}"}` belongs somewhere above this line
syntax-closes-on-line-help = the next line is not indented further, so the `{"}"}` is missing on this one.
syntax-misread-help = the mistake may start at `{ $word }`, which is neither a keyword of this place nor a declared name.
syntax-function-help = `{ $word }` is a function, whose arguments go between round brackets, as in `{ $example }`.
