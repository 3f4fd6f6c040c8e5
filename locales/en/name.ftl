name-wrong-sort = `{ $name }` is { $what }, and { $wanted } is needed here
name-a-function = a function
name-an-action = an action
name-a-property-of = a property of `{ $kind }`
name-graze-help = An agent reads and changes the field of its cell by its name. For example, to graze: `if { $name } > 0 {"{"} energy += { $name }; { $name } = 0 {"}"}`.
name-state-help = An agent tests its cell with `cell == { $name }`, changes it with `cell = …`, and counts with `neighbours({ $name })`.
name-toward-state-help = Pick the nearest cell in that state, as in `with cell within 5 where cell == { $name } by min distance as spot {"{"} move { $way } spot {"}"}`.
name-place-state-help = Cells are placed as in `random 10% { $name }`, `cell 3, 4 = { $name }` or `fill { $name }`, and an exact number with `ask 3 cell {"{"} cell = { $name } {"}"}`.
name-place-field-help = A field starts with the value in its declaration, as in `field { $name } = 1`.
name-place-kind-help = Agents are placed as in `10 { $name }` in `start`, added with `spawn { $name }`, and change kind with `become { $name }`.
name-count-help = `neighbours({ $name })` counts those around a cell, and `move toward { $name } within 5` goes to the nearest agent of a kind.
name-picked-help = `{ $name }` is one agent, which was picked. Have it act with `ask { $name } {"{"} … {"}"}`: `ask { $name } {"{"} die {"}"}` removes it.
name-no-dot-help = Write just `{ $name }`, with no dot before it.
name-product-help = To multiply, write `{ $name } * (…)`.
name-change-help = To change it, write `{ $name } = …` or `{ $name } += …`.
name-declare-help = If it is a new name, declare it: `param { $name } = { $value }` is a setting, `global { $name } = { $value }` a value that changes, and `define { $name } = …` a formula.
name-declare-property-help = If it is a new name, declare it: `{ $name } = { $value }` before `each step` gives each agent its own. Outside the agent, `param { $name } = { $value }` is a setting, `global { $name } = { $value }` one value that changes, and `field { $name } = 0` a number on each cell.
name-declare-kind-help = Declare it with `agent { $name } {"{"} … {"}"}`.
name-declare-state-help = A new state is added to the `states` line, as in `states empty, tree, fire`.
name-ended = `{ $name }` is not known here
name-ended-label = it is known from here to the end of this block
name-ended-help = Use it inside that block. Or give it its first value before the block, with `let` or as a property, and remove the word `let` inside.
name-commas-help = If it is another state, put a comma before it.
name-compare-help = Compare it with a state, as in `{ $text } == { $state }`.
name-test-state-help = Write `cell == { $text }` for the cell itself, or `neighbours({ $text }) > 0` for those around it.
name-chance-help = For something that happens with this chance, write `chance({ $text })`.
name-truth-help = Write `{ $ours }`. A value keeps the type that it starts with: a number, or true or false.
name-bracket = the comparison goes after the closing bracket
name-circular-help = For the property, write `{ $kind }.{ $name }`, or give the measure another name.
name-not-yet-help = It is known only inside the block. In `where` and `by`, remove `{ $name }.` from the candidate’s values, and put `my.` before the actor’s, as in `where energy < my.energy`.
name-every-help = For once in so many, write `{ $text } == 0`.
name-split-help = `split` alone adds a copy of the agent, and `split energy` halves that property first. `spawn` takes a kind.
name-others-help = `{ $kind }` has it. In a `where` about those, write `{ $name }` alone; or else declare it in `agent { $own }`.
name-where = after a reach, a condition starts with `where`, not with `and`
name-ask-each-help = Each has its own. Have them change it: `ask each { $whom } {"{"} { $name } = … {"}"}`.
name-for-each-help = Say whose links are meant, as in `mean(count({ $kind } linked) for each { $kind })`.
name-missing-comma = a comma is missing before the state `{ $name }`
name-histogram-help = For its distribution write `histogram "…" of { $value }`. For its course, name its mean with `measure m = mean({ $value })`, and plot `m`.
name-arguments-help = Give it a value for each name in `{ $example }`, in those brackets.
name-line-help = This world is one line of cells. For a grid, join its sides with `x` in the `world` line, as in `world 20 x 20 torus`.
name-declare-field-help = It is used as a field, which has a value on each cell. Declare it outside any block: `field { $name } = 0`.
name-ended-pick-help = Move this line inside that block, or give the name here too, in the same way.
name-move-line-help = If this is its first value, move this very line above `each step`: here it would run at every step.
name-spelt-twice = this is declared as `{ $declared }`, but used as `{ $used }`
name-spelt-twice-help = Spell it the same way everywhere, for instance by writing `{ $used }` here.
name-declare-global-help = It is used as one value for the whole world. Declare it outside any block: `global { $name } = 0`.
name-write-here = write `{ $ours }`
name-argument-agent = in `{ $form }`, `{ $name }` is one agent, and `{ $given }` is not the name of one
name-argument-agent-help = Give the arguments in the order of the `define`. An agent gets its name from `with`, as in `with deer here as other {"{"} … {"}"}`.
name-position-help = Give x and then y, with a comma between them, as in `3, 4`.
name-misdeclared = this declaration does not fit the way that its name is used
name-no-owner = no agent is called `{ $name }` here
name-no-owner-help = Here the other agent’s is just `{ $name }`, and your own is `my.{ $name }`.
name-pick-first-help = Pick one and name it first, as in `with { $kind } within 1 as { $name } {"{"} … {"}"}`.
name-property-kind-help = Write the kind, `{ $kind }`. Some are chosen as in `{ $kind } within 3 where { $name } …`, and new ones are made as in `3 { $kind } {"{"} { $name } = … {"}"}`.
name-period-help = A test checks a period as in `expect period 2`, with no `==`. For a setting, declare `param period = 1`.
name-count-truth-help = `count({ $kind } where { $name })` is the number of those that have it. Or pick one with `with { $kind } as other {"{"} … other.{ $name } … {"}"}`.
name-dot-after-help = Only an agent takes a dot. Write just `{ $name }`; for a list, `{ $name }[0]` is an item and `length({ $name })` its length.
name-state-value-help = Compare it with a state, as in `{ $text } == …`, or take its number with `number({ $text })`. A field on another cell is read as in `grass(x, y - 1)`.
name-agents-file-help = `file` reads cells. If this file lists agents, write `{ $kind } from "{ $file }"`.
name-field-called = `{ $name }(…)` reads the field on another cell, and needs its coordinates, as in `{ $name }(x, y - 1)`
name-one-value-help = If `{ $name }` is one value for the whole world, declare it with `global` in place of `field`.
name-one-for-kind = `{ $word }` takes a kind, and `{ $name }` was the name of one `{ $kind }`
name-own-property-help = If each `{ $kind }` should have its own, declare `{ $name }` in `agent { $kind }` too.
name-row-shape-help = For rows with { $count } neighbours, as here, declare `neighbourhood { $shape }`.
name-set-help = `set` changes a parameter. Anything else is changed by an action, as in `do {"{"} kills = 0 {"}"}`.
name-field-not-state-help = `{ $name }` is a field: a number that each cell has beside its state. Test it as in `{ $name } > 0`, and change it as in `{ $name } = 1`. `state({ $name })` is the state with that number.
name-position-not-state-help = `{ $name }` is a position. In a table, `_` matches any state, and `var a = {"{"}1, 2{"}"}` names some.
name-lone-number-help = A condition is a whole comparison, on each side of `and` and `or` too, as in `n < 2 or n > 3`.
name-known-help = Names that are known here: { $names }.
name-keyword-help = `{ $name }` is a keyword, and a value is needed in its place. It is used as in `{ $example }`.
name-parameter-help = It is an argument of `{ $define }`, known only inside that `define`. Here, write a value or a name of your own.
name-on-cell-help = A cell has no property. `sum({ $kind }.{ $name } here)` is the total of the agents that stand on it, and `mean({ $kind }.{ $name })` the mean of them all.
name-totals-help = Write a total, such as `mean({ $kind }.{ $name })`, `sum({ $kind }.{ $name })` or `min({ $kind }.{ $name })`, or count some, as in `count({ $kind } where { $name } > 0)`.
name-functions-help = The functions are { $names }. One of your own is declared as in `define { $name }(n) = 2 * n`.
name-define-action-help = An action of your own is declared outside any block, as in `define { $name } {"{"} … {"}"}`.
name-action-help = An action stands alone on its line. A `define` gives a value when it has `=` in place of a block, as in `define double(n) = 2 * n`.
name-formula-help = `{ $name }` follows its formula, so change what that reads. For a value that you set yourself, declare a property or a `global`.
name-change-picked-help = `{ $name }` is the one that was picked. Change one of its values, as in `{ $name }.energy = 0`.
name-step-help = `step` counts the steps by itself, so remove this statement. For a counter of your own, declare a property or a `global` with another name.
name-form-help = Its form is `{ $form }`, as in `{ $example }`.
name-or-write-here = or else write `{ $ours }` here
name-count-agents-help = For agents, write `{ $function }({ $kind })` or `{ $function }({ $kind } where …)`.
name-colour-first = a state comes before its colour: write `{ $ours }`
name-near-word-help = It is one letter away from `{ $word }`, which is used as in `{ $example }`.
name-reach-help = To change them all, write `ask each { $kind } { $reach } {"{"} { $name } = … {"}"}`. To read or change each in turn, write `with each { $kind } { $reach } as other {"{"} … other.{ $name } … {"}"}`.
name-kept-global-help = For a value that is kept from one step to the next, declare `global { $name } = { $value }` outside any block.
name-kept-property-help = If it is a new name, declare it: `{ $name } = { $value }` before `each step` gives each agent its own. Outside the agent, `global { $name } = { $value }` is one value for the whole world, and `field { $name } = 0` a number on each cell.
name-field-value-help = This sets the state of a cell. To give this value to the field `{ $name }`, write `{ $example }`.
name-from-end-help = To count from the end, write `{ $ours }`.
name-row-any-help = Write `_` for each neighbour whose state does not matter.
