title: NAND
description:
  en: >-
    The opposite of AND. Before you train it, press b and find weights for it yourself.
  es: >-
    Lo contrario de AND. Antes de entrenarlo, pulsa b y busca tú los pesos.
weights: {w0: -0.5, w1: 0.5, w2: 1}
patterns:
  - {inputs: [0, 0], target: 1}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
notes:
  0:
    en: >-
      Can you find weights for NAND yourself? Press b to be the neuron.
    es: >-
      ¿Puedes encontrar tú los pesos de NAND? Pulsa b y haz de neurona.
