compile-a-param = a parameter
compile-a-state = a state
compile-a-field = a field
compile-a-kind = a kind of agent
compile-a-measure = a measure
compile-a-property = a property
compile-a-variable = a variable
compile-a-number = a number
compile-a-boolean = something true or false
compile-as-in = Write it as in `{ $example }`.
compile-first-here = the first one is here
compile-not-declared = not declared
compile-twice = there is more than one `{ $word }`
compile-two-rules = there is more than one cell rule: keep one `rule`, `table`, `cells` or `blocks`
compile-name-taken = `{ $name }` is already the name of { $what }
compile-column-taken = `{ $name }` is already a column of the statistics: choose another name
compile-circular = `{ $name }` is defined in terms of itself
compile-no-name = there is nothing called `{ $name }`
compile-no-state = there is no state called `{ $name }`
compile-no-kind = there is no kind of agent called `{ $name }`
compile-no-field = there is no field called `{ $name }`
compile-no-property = `{ $kind }` has no property called `{ $name }`
compile-no-function = there is no function called `{ $name }`
compile-no-colour = there is no colour called `{ $name }`
compile-shape-first = `{ $shape }` is a shape, and the colour comes before it: `look { $example }`
compile-no-shape = there is no shape called `{ $name }`
compile-no-neighbourhood = there is no neighbourhood called `{ $name }`
compile-no-symmetry = this neighbourhood has no symmetry called `{ $name }`
compile-no-script = there are no built-in hooks called `{ $name }`
compile-no-files = `{ $name }` cannot be read here, because this text is not in a folder
compile-no-phase = there is no phase called `{ $name }`
compile-states-are = The states are { $names }.
compile-kinds-are = Declared kinds: { $names }.
compile-fields-are = Declared fields: { $names }.
compile-properties-are = Declared properties: { $names }.
compile-scripts-are = The built-in hooks are { $names }. A file of your own goes in quotes.
compile-choices-are = The choices are { $names }.
compile-colour-help = A colour is a CSS name such as `forestgreen`, or a code such as "#228b22" with its quotes.
compile-more-states = If that many states are meant, write `states { $count }`.
compile-state-count = a world has from 2 to 256 states, and this gives it { $count }
compile-states-differ = this declares { $declared } states, but the rule has { $needed }
compile-extra-colour = there are { $colours } colours for { $states } states
compile-suffix-ignored = the rule’s suffix and `world` give different worlds, and `world` wins
compile-hex-2d = hexagons need a 2D world
compile-rule-dimensions = this rule is for { $rule } { $rule ->
    [one] dimension
   *[other] dimensions
}, but the world has { $world }
compile-rule-neighbourhood = this rule has a neighbourhood of its own: remove the `neighbourhood` line
compile-not-a-golly-rule = `{ $name }` is not a Golly rule file
compile-not-a-pattern = `{ $name }` is not a pattern
compile-random-order = the cells of an infinite world cannot be taken in random order
compile-not-in-range = this is { $value }, but it must be a whole number from { $least } to { $most }
compile-coordinates = a world in { $dimensions }D needs { $dimensions } { $dimensions ->
    [one] number
   *[other] numbers
} here, not { $given }
compile-wrong-type = { $wanted } is needed here, but this is { $found }
compile-state-as-number = `neighbours({ $text })` counts the cells in that state around one, and `count({ $text })` in the whole world. `number({ $text })` is the state’s own number.
compile-number-as-state = `state({ $text })` is the state with that number.
compile-number-as-boolean = Compare it with something, as in `{ $text } > 0`.
compile-boolean-as-value = Choose between two values, as in `if { $text } {"{"} 1 {"}"} else {"{"} 0 {"}"}`.
compile-set-as-value = one value is needed here, not a set
compile-set-help = To test for several values, put them after `in`, as in `cell in {"{"}a, b{"}"}`.
compile-population = `population` counts cells, and this file uses none
compile-population-help = Agents are counted with { $counts }.
compile-eat-here = only an agent can eat, in its `each step` and outside any `where`
compile-eat-help = `here({ $kind }) > 0` looks without eating.
compile-field-everywhere = `{ $name }` has a value in each cell, and no cell is meant here
compile-field-help = Write `mean({ $name })` for the whole world, or name one cell, as in `{ $name }(3, 4)`.
compile-field-infinite = a field holds a number in every cell, which an infinite world has no end of
compile-field-later = a field’s initial value can only use the fields declared before it
compile-kind-as-value = `{ $name }` is a kind of agent, not a value
compile-kind-help = `count({ $name })` is their number, and `here({ $name })` the number on this cell. A total such as `mean` takes a property after a dot: `mean({ $name }.…)`.
compile-no-size = `{ $name }` is not known here: the world is infinite, or this is part of its size
compile-no-direction = a world in { $dimensions }D has no direction `{ $name }`
compile-hex-direction = a hexagon has no neighbour to the `{ $name }`
compile-not-a-direction = `{ $name }` is not a direction
compile-needs-place = `{ $name }` is about one cell or agent, and none is meant here
compile-needs-place-help = Name a cell, as in `cell(3, 4)` or `neighbours(alive, 3, 4)`.
compile-needs-agent = only an agent can use `{ $word }`
compile-needs-kind = the name of a kind of agent is needed here
compile-needs-field = the name of a field is needed here
compile-others-property = `{ $name }` is a property of { $kinds }, and this does not say of which agent
compile-use-my = The acting agent’s is `my.{ $name }`.
compile-use-total = Write `sum({ $kind }.{ $name })` for their total or `mean({ $kind }.{ $name })` for their mean, or pick one with `with { $kind } as other {"{"} … other.{ $name } … {"}"}`.
compile-no-my = no agent is acting here, so `my` is nobody
compile-which-agent = there can be many `{ $kind }`, and this does not say which
compile-arguments = `{ $name }` takes { $wanted }, not { $given }
compile-no-where = `{ $name }` takes no `where`
compile-total-infinite = this takes in the empty cells, which an infinite world has no end of
compile-count-field = a field cannot be counted
compile-count-field-help = Write `sum({ $name })`, or `count(_ where { $name } > 0)`.
compile-measure-too-large = `{ $name }` is too long to be used in another expression
compile-table-radius = a table needs a neighbourhood of radius 1
compile-table-radius-help = A `cells` block can count neighbours at any radius.
compile-row-length = this row has { $found } { $found ->
    [one] state
   *[other] states
} before `->`, and needs { $needed }
compile-row-digits = this row has { $found } { $found ->
    [one] digit
   *[other] digits
}, and needs { $needed }
compile-row-order = A row lists the centre, its { $count } neighbours ({ $order }), then the next state. `neighbourhood` says which neighbours.
compile-row-compact = with more than 10 states, a row needs spaces and an arrow
compile-row-output = a row leads to one state, not to a set
compile-row-unbound = `{ $name }` has no value here, since it is not on the left of the arrow
compile-property-twice-help = To change it during the run, do so inside `each step`.
compile-let-property-help = To change its value, leave out `let`.
compile-declare-help = For a value that is needed only in this block, write `let { $name } = …`.
compile-read-only = `{ $name }` cannot be changed here
compile-assign-param = A parameter is changed by `--set`, `set` or a hook. For a value that the model changes, declare it with `global` in place of `param`.
compile-assign-position = An agent changes place with `move by DX, DY`, `jump to X, Y` or `forward`.
compile-assign-agent = An agent can change its properties, the fields of its cell, `cell` and the globals.
compile-assign-field = In its `each step`, a field can only change itself.
compile-jump-infinite = an infinite world has no end of vacant cells to choose from
compile-turn-1d = in one dimension an agent can only `turn around`
compile-toward-field = `{ $name }` is a field: write `max { $name }` or `min { $name }`
compile-halve = `{ $name }` is not a number, so it cannot be halved
compile-become-types = `{ $name }` is not the same sort of value in `{ $from }` and in `{ $to }`
compile-order-incomplete = `order` must list every phase, and leaves out { $names }
compile-order-twice = `{ $name }` is in `order` twice
compile-order-and = only fields, or only kinds of agent, can share a phase, so `{ $name }` cannot: put a comma
compile-fill-infinite = an infinite world cannot be filled
compile-pattern-state = the pattern has cells in state { $state }, but the states go from 0 to { $last }
compile-pattern-dimensions = this is { $pattern }, and does not fit a world in { $dimensions }D
compile-pattern-too-big = this is { $pattern }, and does not fit a world of { $world }
compile-pattern-outside = this is { $pattern }, and with its corner at { $place } it does not fit a world of { $world }
compile-share = a chance goes from 0 to 1, and this is { $value }
compile-percent-help = Did you mean `{ $value }%`?
compile-shares = these shares add up to { $percent }%
compile-or-number = `or` joins two conditions, and `{ $value }` is only a number
compile-comma-count = a count is a whole number, so it never equals `{ $typed }`
compile-among-help = To accept either, write `{ $value } in {"{"}{ $first }, { $second }{"}"}`.
compile-fixed-states = this compares the state `{ $name }` itself with a number, so its answer never changes
compile-fixed-states-help = `count({ $name })` is the number of cells in that state, and `neighbours({ $name })` the number around a cell.
compile-backward-range = nothing is in this range, which ends before it starts
compile-bare-function = `{ $name }` is a function, and needs its round brackets
compile-several-states = several states go between braces
compile-property-range = a property takes no range: only parameters and fields do
compile-property-range-help = Keep it within bounds in `each step`, as in `{ $example }`.
compile-a-global = a global
compile-a-define = a `define`
compile-an-agent = an agent of the kind `{ $kind }`
compile-none = `none`
compile-a-list = a list of { $length } (each { $item })
compile-any-list = a list
compile-as-list = A list keeps its length and the type of its items. `L[0] = …` changes one item.
compile-list-as-value = `{ $text }[0]` is its first item, `{ $text }[step]` the one for this step, and `sum({ $text })` their sum.
compile-agent-as-boolean = Compare it with something, as in `{ $text } != none`.
compile-as-agent = What starts as `none` remembers agents of one kind: a name picked by `with`, `me` or `none`.
compile-agent-as-value = To remember an agent, a property or a global must start as `none`, as in `mate = none`. For a number, read one of its properties.
compile-none-as-value = `none` is for a property that remembers an agent, and for a measure that has no value.
compile-used-here = used here
compile-defined-here = defined here
compile-varies-here = this differs from cell to cell
compile-needs-agent-help = Put it in the `each step` of an `agent`, or have agents do it: `ask each { $kind } {"{"} … {"}"}`.
compile-incomplete = this `{ $word }` is not complete
compile-state-as-kind = `{ $name }` is a state, not a kind of agent
compile-cells-infinite = an infinite world has no end of cells to choose from
compile-cells-infinite-help = Give a reach such as `within 10`, or a bounded world such as `world 100 x 100 torus`.
compile-no-reach = this does not say where to look
compile-no-reach-help = Add `here`, `adjacent`, `within 5`, `linked` or `anywhere`.
compile-reach-no-centre = `{ $reach }` starts from an agent or a cell, and none is meant here
compile-reach-no-centre-help = Say whose it is, as in `mean(count(deer within 5) for each deer)`, or write `anywhere` or `at 3, 4`.
compile-reach-of-numbers = numbers are nowhere, so they take no reach
compile-reach-of-one = this is one agent or cell already, so it takes no reach
compile-linked-cells = only agents have links, and this is about a cell
compile-never-remembers = `{ $name }` is always `none`: nothing ever gives it an agent
compile-never-remembers-help = Give it one somewhere, as in `with deer as other {"{"} { $name } = other {"}"}`.
compile-not-picked = `{ $name }` is not the name of one agent or cell
compile-already-picked-help = The `{ $kind }` that was picked is called `{ $name }`.
compile-not-picked-help = Pick one first, as in `with { $kind } within 5 by min distance as other {"{"} … {"}"}`, and use `other`.
compile-no-sight = this does not say how far to look: `within` is missing
compile-no-me = no agent is acting here, so `me` is nobody
compile-no-asker = in this block `my` is whoever asked, and that was the world
compile-no-asker-help = For its own, write just `{ $name }`.
compile-cell-as-value = `{ $name }` is a cell, which cannot be remembered or compared
compile-dot-of-memory = `{ $name }` can be `none`, so it takes no dot
compile-dot-of-memory-help = Write `with { $name } as other {"{"} … other.{ $property } … {"}"}`.
compile-needs-centre = `{ $name }` goes from one agent or cell to another, and here there are not two
compile-needs-centre-help = Give the total a reach, as in `count(deer anywhere where distance < 3)`, or just `within 3`. After a picked name write `other.{ $name }`, and for a point `distance(3, 4)`.
compile-no-clauses = `{ $name }` is not a total, so it takes no reach, `for` or `by`
compile-by-in-total = a total takes all its candidates, so it has no `by`
compile-by-in-total-help = `pick` takes one, as in `pick(deer.energy within 5 by min distance)`.
compile-bare-property = in a total with a reach, this does not say whose `{ $name }` is meant
compile-bare-property-help = Write `{ $kind }.{ $name }` for that of each `{ $kind }` in reach, or `my.{ $name }` for the actor’s.
compile-count-condition = `{ $function }` takes what is counted, and then `where` and the condition
compile-pick-list = `pick` gives one value, and this is a list
compile-list-clause = the items of a list have no name that a clause could use
compile-wrong-items = each item must be { $wanted }, but here it is { $found }
compile-wrong-items-help = `count` takes a list of conditions, and the other totals a list of numbers. `length` gives the number of items.
compile-list-length = a list has from 1 to { $most } values
compile-list-length-help = The length of a list is fixed for the run.
compile-list-items = a list holds numbers, conditions, states or lists of those, and this is { $found }
compile-list-called = `{ $name }` is a list, and its items go between square brackets
compile-too-many-values = the properties of an agent hold at most { $most } values
compile-item-name = `{ $name }` is already the column of an item of `{ $list }`: choose another name
compile-measure-list = a measure is one value, and this is a list
compile-measure-list-help = Write `define { $name } = …`, which `plot` can draw as a curve.
compile-define-circle = `{ $name }` uses itself, directly or through another `define`
compile-define-circle-help = To do something again, use `repeat`, `while` or `for`.
compile-define-no-value = `{ $name }` is an action, and has no value
compile-define-no-action = `{ $name }` is a value, and does nothing by itself
compile-define-too-large = with `{ $name }`, the `define`s of this file expand to too much code
compile-define-too-large-help = Each use is a copy. Keep a value in a `let` rather than use a `define` twice, and nest them less.
compile-assign-heading = An agent changes its heading as in `turn right 10` or `face 90`.
compile-assign-other = Only a `let`, a global, a property, a field and `cell` can be changed.
compile-diffuse-what = outside a field, `diffuse` needs the name of one and a share
compile-diffuse-varies = all cells diffuse at once and by the same share, so this cannot depend on the cell
compile-diffuse-varies-help = The share, and any `if` around it, can use numbers, parameters, globals, `step` and totals of the whole world.
compile-global-early = a global takes its first value before the world is built, so it cannot read the world
compile-global-early-help = For a value that follows the world at every step, write `measure` in place of `global`. For one that you set yourself, give it 0 here, and its real value at the end of `start`.
compile-global-file = a global reads one column of a file: it needs `column "…"`, and takes no `missing`
compile-field-file = a field reads a whole grid from a file, and takes no `column`
compile-empty-column = the column `{ $name }` has no number
compile-row-no-place = this agent has no position: the cell is empty
compile-row-fraction-help = Only a `free` agent stands between cells.
compile-rows-of-others = no row of this file is a `{ $kind }`, or any other kind that is declared
compile-switch-range = a switch is true or false, and takes no range
compile-gap-free = `gap` counts cells in a line, which a free agent does not follow: use `ahead` or a total with `within`
compile-free-world = `{ $name }` cannot be free, because { $cause }
compile-free-hexagons = the cells of this world are not squares
compile-free-3d = this world is in 3D
compile-free-edges = the edges of this world are twisted
compile-free-world-help = Free agents live in a 1D or 2D world of squares that is walled, a torus or infinite.
compile-one-colour = `{ $name }` is one colour, and a range of values needs several
compile-one-colour-help = Write two, as in `black..lime`, or one of { $maps }.
compile-ramp-without-by = these colours need a value to choose among them
compile-plot-mixed = one panel shows either figures over time or lists, not both
compile-plot-what = a plot takes states, kinds, measures, globals and lists of numbers
compile-plot-what-help = Name it first, as in `measure amount = { $value }`, and plot `amount`.
compile-rule-reach = in an infinite world, a cell rule cannot look further than its neighbourhood
compile-join-stops-help = Join the two conditions with `or`, in one `stop when`.
compile-join-blocks-help = Put the lines of both in one block.
compile-field-acts-help = A field can only change itself. Move this to the `each step` of an `agent`, or to one outside any block.
compile-no-arguments = `{ $name }` takes no argument
compile-so-many = { $count } { $count ->
    [one] argument
   *[other] arguments
}
compile-at-least = at least { $count } { $count ->
    [one] argument
   *[other] arguments
}
compile-at-most = at most { $count } { $count ->
    [one] argument
   *[other] arguments
}
