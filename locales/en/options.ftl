options-lifescript = Runs cellular automata and agent models from a small rule file.
options-epilogue = To start: lifescript run langton.rule --gif out.gif
    Exit codes: 0 done, 1 a test failed, 2 bad usage or a bad file, 3 the run stopped on an error, 130 interrupted.
options-lang = The language of messages; by default the system's
options-help = Prints the help
options-help-command = The command to explain
options-version = Prints the version
options-completions = Prints the script that lets a shell complete commands
options-shell = bash, zsh, fish, powershell or elvish
options-man = Prints the manual page
