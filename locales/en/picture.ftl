picture-not-one = `{ $name }` is not a GIF or a PNG
picture-no-source = the picture `{ $name }` carries no source
picture-no-source-help = It was made with `--no-source` or by another program, or a site or an editor has rewritten it. Ask for the original file.
picture-damaged = the picture `{ $name }` is damaged or cut short
picture-damaged-help = Copy or download it again.
picture-newer = the picture `{ $name }` was made by a newer lifescript
picture-newer-help = Update lifescript to open it.
