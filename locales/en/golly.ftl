golly-no-rule = this Golly file has no `@TABLE` or `@TREE` section, so it holds no rule
golly-setting-twice = `{ $name }` is given twice, with different values
golly-setting-missing = this rule needs a line that starts with `{ $name }`
golly-the-table = the rule's table
golly-choice = `{ $found }` is not possible here: choose { $choices }
golly-variable = a variable is declared as in `var a={"{"}1,2{"}"}`
golly-unknown-variable = there is no variable called `{ $name }` above this line
golly-state = there is no state { $state }: this rule's states are 0 to { $last }
golly-unbound = `{ $name }` is not among the inputs of this row, so it could be any of its states
golly-row-length = a row needs { $expected } entries, and this one has { $found }
golly-row-length-help = a row lists the centre, its { $neighbours } neighbours and the next state.
golly-tree-neighbours = a rule tree has 4 or 8 neighbours
golly-tree-nodes = the tree claims { $claimed } nodes, but the file holds { $found }
golly-export-shape = a Golly rule file is 2D with radius 1, and this rule is in { $dimensions } dimensions with radius { $radius }
golly-export-background = this rule brings a cell to life with nothing around it, which a Golly rule file cannot do
