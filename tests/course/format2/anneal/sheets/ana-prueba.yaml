title: Exercise for Ana Prueba
weights:
  h1: {w0: -0.2, w1: 0.1, w2: 0.2}
  h2: {w0: 0.4, w1: -0.3, w2: 0.3}
  y1: {w0: -0.4, w1: 0.2, w2: 0.1}
rate: 1
outputs: binary
stop: limit
max_epochs: 2
seed: 5294
rule: anneal
hidden: [2]
patterns:
  - {inputs: [0, 0], target: 1}
  - {inputs: [2, 2], target: 0}
  - {inputs: [3, -3], target: 0}
  - {inputs: [0, 2], target: 1}
