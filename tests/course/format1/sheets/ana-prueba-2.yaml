title: Exercise for Ana Prueba
weights: {w0: 0.5, w1: -0.5, w2: 1}
rate: 1
outputs: binary
max_epochs: 2
patterns:
  - {inputs: [2, -3], target: 1}
  - {inputs: [2, 2], target: 1}
  - {inputs: [-2, 3], target: 1}
  - {inputs: [-2, 0], target: 0}
