compare-about = Says whether two cell rules are the same function, or draws a neighbourhood where they differ
compare-argument = A rule file, a Golly rule, or a rule string such as B3/S23
compare-same = { $first } and { $second } are the same rule.
compare-differ = { $first } and { $second } differ.
compare-dimensions = The first is a rule in { $one }D, and the second in { $other }D.
compare-states = The first has { $one } states, and the second { $other }.
compare-agree-on-shared = They agree on every neighbourhood made of the first { $count } states.
compare-drawing = {""}
    { $cells }
    {""}
compare-result = { $name }: a cell in state `{ $centre }` among { $neighbours } becomes `{ $result }`.
compare-chance = the rule of `{ $name }` depends on chance, so it cannot be compared exactly
compare-chance-help = `lifescript sweep` and `expect … in 90% of runs` compare what random rules do on average.
compare-no-table = the rule of `{ $name }` cannot be written out as a table, so it cannot be compared exactly
compare-no-table-help = It may read only the cell, its neighbours and parameters, without chance, and tell at most a million cases apart.
compare-other = The rule to compare it with
