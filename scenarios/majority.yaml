title: {en: Majority of three, es: Mayoría de tres}
description:
  en: >-
    Gives 1 when at least two of its three inputs are 1. The chart shows each pattern's distance
    from the boundary.
  es: >-
    Da 1 cuando al menos dos de sus tres entradas valen 1. La gráfica muestra la distancia de
    cada patrón a la frontera.
weights: zeros
patterns:
  - {inputs: [0, 0, 0], target: 0}
  - {inputs: [0, 0, 1], target: 0}
  - {inputs: [0, 1, 0], target: 0}
  - {inputs: [0, 1, 1], target: 1}
  - {inputs: [1, 0, 0], target: 0}
  - {inputs: [1, 0, 1], target: 1}
  - {inputs: [1, 1, 0], target: 1}
  - {inputs: [1, 1, 1], target: 1}
