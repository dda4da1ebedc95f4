title: Exercise for 李测试
weights: {w0: 2, w1: -0.5, w2: -0.5}
rate: 1
outputs: binary
max_epochs: 2
patterns:
  - {inputs: [-2, 1], target: 1}
  - {inputs: [2, 0], target: 0}
  - {inputs: [1, 3], target: 1}
  - {inputs: [-3, 1], target: 1}
