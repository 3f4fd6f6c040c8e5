picture-not-one = `{ $name }` n'est ni un GIF ni un PNG
picture-no-source = l'image `{ $name }` ne contient pas sa source
picture-no-source-help = Elle a été faite avec `--no-source` ou par un autre programme, ou bien un site ou un éditeur l'a réécrite. Demandez le fichier d'origine.
picture-damaged = l'image `{ $name }` est abîmée ou tronquée
picture-damaged-help = Copiez-la ou téléchargez-la de nouveau.
picture-newer = l'image `{ $name }` vient d'un lifescript plus récent
picture-newer-help = Mettez lifescript à jour pour l'ouvrir.
