title: NOR
description:
  en: >-
    The opposite of OR: gives 1 only when both inputs are 0.
  es: >-
    Lo contrario de OR: da 1 solo cuando las dos entradas valen 0.
weights: {w0: 1.5, w1: 0.5, w2: 1.5}
patterns:
  - {inputs: [0, 0], target: 1}
  - {inputs: [0, 1], target: 0}
  - {inputs: [1, 0], target: 0}
  - {inputs: [1, 1], target: 0}
