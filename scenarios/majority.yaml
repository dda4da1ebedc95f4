title: {en: Majority of three, es: Mayoría de tres}
description:
  en: >-
    Gives 1 when at least two of its three inputs are 1. The patterns are the corners of a cube,
    and the boundary is a plane.
  es: >-
    Da 1 cuando al menos dos de sus tres entradas valen 1. Los patrones son los vértices de un
    cubo, y la frontera es un plano.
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
