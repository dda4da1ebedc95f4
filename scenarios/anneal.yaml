title: {en: XOR by annealing, es: XOR por recocido}
description:
  en: >-
    Simulated annealing changes a weight at random, and keeps or undoes the change. It needs no
    slope, so it can train step neurons.
  es: >-
    El recocido simulado cambia un peso al azar, y acepta o deshace el cambio. No necesita
    pendientes, así que sirve con neuronas escalón.
rule: anneal
hidden: [2]
seed: 80
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
notes:
  0:
    en: >-
      Each trial changes one weight at random, and counts the patterns that are wrong: E. Press
      space.
    es: >-
      Cada prueba cambia un peso al azar y cuenta los patrones que fallan: E. Pulsa espacio.
  1:
    en: >-
      No more patterns are wrong than before, so the change is kept. Press a to play on.
    es: >-
      No fallan más patrones que antes, así que el cambio se acepta. Pulsa a para seguir.
  3:
    en: >-
      This change is worse, yet the draw keeps it. That gets less likely as the temperature T
      falls.
    es: >-
      Este cambio es peor, pero el sorteo lo acepta. Eso es menos probable cuanto más baja la
      temperatura T.
  32:
    en: >-
      Worse again, and this time the draw undoes it.
    es: >-
      Otro cambio a peor, y esta vez el sorteo lo deshace.
  end:
    en: >-
      Three step neurons have learnt XOR. The Cooling view (v) shows the whole search.
    es: >-
      Tres neuronas escalón aprendieron XOR. La vista Enfriamiento (v) muestra toda la búsqueda.
