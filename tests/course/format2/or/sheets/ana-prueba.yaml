title: Exercise for Ana Prueba
weights: {w0: -2, w1: -2, w2: -2}
rate: 1
outputs: binary
max_epochs: 3
patterns:
  - {inputs: [-2, -2], target: 0}
  - {inputs: [-1, 1], target: 1}
  - {inputs: [3, -2], target: 0}
  - {inputs: [3, 1], target: 0}
