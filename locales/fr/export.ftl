export-step = étape
export-heading = { $title } : étape { $step }, graine { $seed }
export-bounds = étendue
export-bounds-value = { $size }, à partir de { $corner }
export-stopped = arrêt
export-no-column = il n’y a pas de colonne nommée `{ $name }`
export-columns = Les colonnes sont { $names }.
export-no-field = il n’y a pas de champ nommé `{ $name }`
export-no-agents = le fichier ne déclare aucun agent : il n’y a rien à lister
export-phase-columns = un portrait de phase demande deux colonnes
export-nothing-to-plot = il n’y a aucune colonne à tracer
export-add-measure = `--columns A,B` les choisit, et `measure NOM = …` dans le fichier en ajoute une.
export-foreign-shot = l’image a été cadrée pour un autre monde que celui de sa source
