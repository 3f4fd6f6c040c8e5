session-no-file = there is no file called `{ $name }`
session-forbidden = you are not allowed to read `{ $name }`
session-not-a-file = `{ $name }` is a folder or a device, not a file
session-unreadable = `{ $name }` cannot be read: { $cause }
session-too-big = `{ $name }` is larger than the limit of { $limit }
session-the-file = the file `{ $name }`
session-not-attached = `{ $name }` did not come with this file
session-outside = `{ $name }` is outside the folder of this file
session-outside-help = So that it is safe to run, a file can only read inside its own folder. Copy what it needs there.
session-no-rule = there is no rule called `{ $name }`
session-rule-looked = `{ $file }` was looked for in { $folders }.
session-rule-help = A rule is a string such as `B3/S23`, or a Golly rule beside this file or in a folder given with `--rules-dir`.
session-no-cell-rule = `{ $name }` has no `rule`, `table` or `cells`
session-no-param = there is no parameter called `{ $name }`
session-no-params = There are no parameters. One is declared as in `param size = 50`.
session-params-are = The parameters are { $names }.
session-line-too-long = this line has more than { $limit } cells, or lies too far out to print
