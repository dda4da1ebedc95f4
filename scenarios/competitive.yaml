title: {en: Finding clusters, es: Buscar grupos}
description:
  en: >-
    Competitive learning. With no targets, three neurons compete for the patterns, and each
    finds a cluster.
  es: >-
    Aprendizaje competitivo. Sin salidas deseadas, tres neuronas compiten por los patrones y
    cada una encuentra un grupo.
rule: competitive
rate: 0.5
max_epochs: 2
weights:
  y1: {w1: 4, w2: 5}
  y2: {w1: 6, w2: 6}
  y3: {w1: 6, w2: 4}
patterns:
  - {inputs: [1, 7]}
  - {inputs: [8, 8]}
  - {inputs: [6, 1]}
  - {inputs: [2, 9]}
  - {inputs: [9, 6]}
  - {inputs: [4, 2]}
  - {inputs: [1, 9]}
  - {inputs: [9, 8]}
  - {inputs: [5, 0]}
  - {inputs: [2, 7]}
  - {inputs: [8, 6]}
  - {inputs: [5, 2]}
notes:
  0:
    en: >-
      A neuron's weights are a point among the patterns, and its region is all that is nearest
      to it. Press space.
    es: >-
      Los pesos de una neurona son un punto entre los patrones, y su región es lo que le queda
      más cerca. Pulsa espacio.
  1:
    en: >-
      y1 is the nearest, so it wins, and moves half way to the pattern. The others stay still.
    es: >-
      y1 es la más cercana: gana y recorre la mitad del camino hasta el patrón. Las demás no se
      mueven.
  3:
    en: >-
      Each neuron has now won once, and is heading for a different cluster. Press a to watch.
    es: >-
      Cada neurona ha ganado una vez y va hacia un grupo distinto. Pulsa a para verlas avanzar.
  end:
    en: >-
      Each has found a cluster, though nobody said which patterns go together.
    es: >-
      Cada una encontró un grupo, sin que nadie dijera qué patrones van juntos.
