export-step = step
export-heading = { $title }: step { $step }, seed { $seed }
export-bounds = bounds
export-bounds-value = { $size }, from { $corner }
export-stopped = stopped
export-no-column = there is no column called `{ $name }`
export-columns = The columns are { $names }.
export-no-field = there is no field called `{ $name }`
export-no-agents = the file declares no agent, so there is none to list
export-phase-columns = a phase plot needs two columns
export-nothing-to-plot = there is no column to plot
export-add-measure = `--columns A,B` chooses them, and `measure NAME = …` in the file adds one.
export-foreign-shot = the picture was framed for another world than the one in its source
