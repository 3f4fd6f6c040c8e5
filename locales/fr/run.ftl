run-timeout = la limite de temps de { $seconds } s est dépassée
run-timeout-help = `--timeout` règle la limite.
run-interrupted = interrompu
run-failed = L'exécution s'est arrêtée après le pas { $step }, avec la graine { $seed }.
run-kept = Les pas effectués sont conservés dans { $names }.
run-surveying = cadrage de l'image
run-too-fast = un GIF affiche au plus { $most } images par seconde : ce sera la vitesse de celui-ci
run-too-fast-help = `--every 2` le rend deux fois plus rapide.
