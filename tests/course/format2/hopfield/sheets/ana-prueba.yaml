title: Exercise for Ana Prueba
rate: 1
outputs: bipolar
max_epochs: 3
seed: 3851
rule: hopfield
patterns:
  - {inputs: [-1, 1, -1, -1, 1]}
  - {inputs: [1, -1, -1, 1, -1]}
