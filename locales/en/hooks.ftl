hooks-in = It happened in `{ $hook }`.
hooks-in-at-step = It happened in `{ $hook }`, at step { $step }.
hooks-in-for-agent = It happened in `{ $hook }`, for { $agent }.
hooks-the-script = the hooks' code

hooks-none = this code defines no hook, so it would never run
hooks-unknown-hook = there is no hook called `{ $name }`, so this function would never run
hooks-all = The hooks are { $hooks }.
hooks-usage = this is written `{ $usage }`
hooks-outside = `{ $word }` cannot stand outside a function
hooks-outside-help = Only `fn` and `const` go there. Keep a value from one step to the next in `world.memory`.
hooks-record-taken = `{ $name }` is already a column of the statistics
hooks-record-computed = `record` needs its name written out in double quotes, so that the columns are known before the run

hooks-unexpected = `{ $found }` was not expected here in rhai code
hooks-rhai-help = rhai writes `&&`, `||`, `!` and `%`, and its comments start with `//`.
hooks-missing = rhai expects `{ $wanted }` before `{ $found }`
hooks-cut-short = the code ends too early
hooks-curly-quote = rhai reads only straight quotes: write `"` for `{ $found }`
hooks-single-quotes = in rhai, a text goes in double quotes
hooks-reserved = `{ $word }` is a reserved word in rhai
hooks-forbidden = a hook cannot use `{ $word }`
hooks-defined-twice = the function `{ $name }` is defined twice
hooks-inner-function = a function cannot be defined inside another; a `{"}"}` may be missing before it
hooks-not-assignable = this cannot be changed: it is a constant, or a result that needs a name from `let` first
hooks-unknown-variable = there is no variable called `{ $name }`
hooks-variable-help = `let` declares a variable. A parameter is read with `world.param("…")`, and `world.memory` keeps values between calls.

hooks-too-much-work = this hook takes more than { $limit } { $limit ->
    [one] operation
   *[other] operations
} in one call
hooks-too-much-work-help = Look for a loop that never ends. `--max-operations` raises the limit.
hooks-memory = this hook takes more than its share of the memory limit of { $limit }
hooks-too-large = this grows past the limit of { $items } items in a list or a map, or { $bytes } bytes in a text
hooks-nested-data = lists, maps or functions are nested more than { $limit } deep, which is the limit
hooks-recursion = functions call each other more than { $limit } deep, which is the limit
hooks-too-many-names = this code has too many variables or functions

hooks-thrown = the hook stopped the run: { $text }
hooks-other = rhai reports: { $detail }
hooks-unknown-function = there is no function called `{ $name }`
hooks-unknown-function-for = no function called `{ $name }` takes these values, of which the first is { $first }
hooks-operator = `{ $sign }` cannot join { $left } and { $right }
hooks-nothing-help = An entry of `world.memory` is empty until it is given a value, for instance in `on_start`.
hooks-no-property = { $owner } has no property `{ $name }`
hooks-world-help = `world` offers { $names }.
hooks-read-only = `{ $name }` can be read, but not changed
hooks-mismatch = { $wanted } is needed here, but this is { $found }
hooks-not-indexable = only a list takes a whole number in `[…]`, and only a map takes a text
hooks-index = there is no item { $index } among { $length }, counted from 0
hooks-not-iterable = `for` needs a list or a range
hooks-not-finite = this gives a number that is too large, or no number at all
hooks-no-size = an infinite world has no width, height or depth
hooks-count-background = an infinite world has no end of cells in state 0
hooks-not-plain = `world.memory` cannot keep { $found }
hooks-not-plain-help = It keeps numbers, booleans, texts, lists and maps. For an agent, keep its `id`.

hooks-unknown-name = there is no { $sort } called `{ $name }`
hooks-known-names = The choices are { $names }.
hooks-sort-param = parameter
hooks-sort-kind = kind of agent
hooks-sort-field = field
hooks-sort-state = state
hooks-sort-countable = kind or state
hooks-sort-property = property

hooks-nothing = an empty value
hooks-a-boolean = `true` or `false`
hooks-an-integer = a whole number
hooks-a-number = a number
hooks-a-character = a character
hooks-a-text = a text
hooks-a-name = a name in double quotes
hooks-a-list = a list
hooks-a-map = a map
hooks-a-range = a range
hooks-a-function = a function
hooks-an-agent = an agent
hooks-another-value = another sort of value

hooks-long-chain = this chain of operators or of `else if` is too long: cut it into parts of at most { $limit }
hooks-no-order = { $left } and { $right } have no order to be sorted by
hooks-comparer-help = Say how to compare them, as in `list.sort(|a, b| a.energy - b.energy)`.
hooks-contradiction = the function given to this sort contradicts itself, so no order fits its answers
hooks-shuffle-help = For an order drawn at random, use `world.shuffled(list)`.
hooks-sort-global = global
hooks-only-none = this can only be `()`, since nothing in the rule file gives it an agent to remember
hooks-other-kind = this remembers an agent of the kind `{ $kind }`, so it cannot hold { $found }
hooks-list-length = this list keeps its length of { $wanted }, so it cannot take one of { $found }
hooks-unquoted = `{ $name }` is not a variable: in a hook, the names that the file declares go in quotes
hooks-no-semicolon = in rhai a statement ends with `;`, which is missing here
hooks-set-help = A value of the world is changed by a function, as in `world.set_param("rate", 0.1);`. There are also `set_global`, `set_cell` and `set_field`.
hooks-for-help = A loop is written `for i in 0..10 {"{"} … {"}"}`, which stops at 9, or `for a in world.agents("deer") {"{"} … {"}"}`.
hooks-if-help = A condition compares with `==`, and its block goes between braces, as in `if n == 0 && !done {"{"} … {"}"} else {"{"} … {"}"}`.
hooks-text-help = A value is shown as in `print("step " + world.step);`.
hooks-statement-help = A function starts with `fn`, each bracket is closed, and each statement ends with `;`, as in `fn after_step(world) {"{"} let n = 0; n += 1; print(n); {"}"}`.
hooks-list-help = A list has `L.len()`, `L[0]` and `L.push(item)`, and `for a in L {"{"} … {"}"}` takes each item in turn.
hooks-agent-help = In a hook an agent has no actions. Change its values, as in `a.x += 1;` or `a.energy = 0;`, or remove it with `world.remove(a);`.
hooks-declared-help = A name of the rule file goes in quotes: `world.param("{ $name }")`, `world.global("{ $name }")`, `world.count("{ $name }")` or `world.agents("{ $name }")`. `set_param` and `set_global` change one. A value of your own is kept in `world.memory.{ $name }`.
