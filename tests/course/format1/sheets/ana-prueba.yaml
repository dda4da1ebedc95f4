title: Exercise for Ana Prueba
weights: {w0: 0, w1: 0.5, w2: 1}
rate: 1
outputs: binary
max_epochs: 2
patterns:
  - {inputs: [2, -1], target: 1}
  - {inputs: [-2, 2], target: 0}
  - {inputs: [2, 2], target: 0}
  - {inputs: [-3, 0], target: 0}
