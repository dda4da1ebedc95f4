title: Exercise for Иван Пример
weights: {w0: 0, w1: -1.5, w2: -1.5}
rate: 1
outputs: binary
max_epochs: 2
patterns:
  - {inputs: [-2, 3], target: 0}
  - {inputs: [3, -1], target: 1}
  - {inputs: [-1, 0], target: 0}
  - {inputs: [-3, -2], target: 0}
