title: NOT
description:
  en: "One input, turned round. With a single input the boundary is just a point on a line."
  es: "Invierte su única entrada. Con una sola entrada, la frontera no es más que un punto sobre una recta."
weights: {w0: -0.4, w1: 0.8}
rate: 0.5
tie: low
patterns:
  - {inputs: [0], target: 1}
  - {inputs: [1], target: 0}
