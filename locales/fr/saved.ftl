saved-the = le monde enregistré
saved-cut-off = le monde enregistré `{ $name }` est tronqué : il en manque la fin
saved-damaged = le monde enregistré `{ $name }` est endommagé
saved-newer = `{ $name }` a été enregistré par une version plus récente de lifescript, au format { $version } ; celle-ci lit le format { $known }
saved-unwritable = ce monde ne peut pas être enregistré
