title: {en: Hebb's rule, es: Regla de Hebb}
description:
  en: >-
    AND with inputs and outputs -1 and +1, learnt in a single pass by adding up target times
    input.
  es: >-
    AND con entradas y salidas -1 y +1. Se aprende en una sola época, sumando a cada peso su
    entrada multiplicada por la salida deseada.
rule: hebb
weights: zeros
patterns:
  - {inputs: [1, 1], target: 1}
  - {inputs: [1, -1], target: -1}
  - {inputs: [-1, 1], target: -1}
  - {inputs: [-1, -1], target: -1}
notes:
  0:
    en: >-
      Hebb's idea: strengthen a connection when its input and the wanted output agree, and
      weaken it when they differ. The error plays no part.
    es: >-
      La idea de Hebb: reforzar una conexión cuando su entrada y la salida deseada coinciden, y
      debilitarla cuando difieren. El error no interviene.
  1:
    en: >-
      It was right, and the weights changed all the same. The perceptron rule would have left
      them alone.
    es: >-
      Acertó y, aun así, los pesos cambiaron. La regla del perceptrón no los habría tocado.
  end:
    en: >-
      One pass was enough here. Unlike the perceptron rule, it can fail on separable classes.
    es: >-
      Bastó una época, pero esta regla puede fallar aun con clases separables.
