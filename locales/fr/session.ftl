session-no-file = aucun fichier ne s’appelle `{ $name }`
session-forbidden = vous n’avez pas le droit de lire `{ $name }`
session-not-a-file = `{ $name }` est un dossier ou un périphérique, et non un fichier
session-unreadable = `{ $name }` ne peut pas être lu : { $cause }
session-too-big = `{ $name }` dépasse la limite de { $limit }
session-the-file = le fichier `{ $name }`
session-not-attached = `{ $name }` n’est pas fourni avec ce fichier
session-outside = `{ $name }` est hors du dossier de ce fichier
session-outside-help = Pour être sans danger, un fichier ne peut lire que dans son propre dossier. Copiez-y ce dont il a besoin.
session-no-rule = aucune règle ne s’appelle `{ $name }`
session-rule-looked = `{ $file }` a été cherché dans { $folders }.
session-rule-help = Une règle est une chaîne comme `B3/S23`, ou une règle de Golly placée à côté de ce fichier ou dans un dossier donné par `--rules-dir`.
session-no-cell-rule = `{ $name }` n’a ni `rule`, ni `table`, ni `cells`
session-no-param = aucun paramètre ne s’appelle `{ $name }`
session-no-params = Il n’y a aucun paramètre. On en déclare un comme dans `param size = 50`.
session-params-are = Les paramètres sont { $names }.
session-line-too-long = cette ligne a plus de { $limit } cases, ou se trouve trop loin pour être affichée
