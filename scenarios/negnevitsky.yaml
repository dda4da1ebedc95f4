# Numbers from Negnevitsky's lecture slides, the AND table.
title: AND (Negnevitsky)
description:
  en: >-
    No bias weight: the net is compared with a fixed threshold of 0.2. Numbers from
    Negnevitsky's lecture slides.
  es: >-
    Sin sesgo: la entrada neta se compara con un umbral fijo de 0.2. Datos de las diapositivas
    de Negnevitsky.
bias: none
threshold: 0.2
rate: 0.1
weights: {w1: 0.3, w2: -0.1}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 0}
  - {inputs: [1, 0], target: 0}
  - {inputs: [1, 1], target: 1}
