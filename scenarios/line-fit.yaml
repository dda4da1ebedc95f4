title: {en: Fitting a line, es: Regresión lineal}
description:
  en: >-
    The delta rule with quantities as targets: the neuron's output is a line that comes to fit
    made-up points.
  es: >-
    La regla delta para predecir cantidades: la salida de la neurona es una recta que se va
    acercando a unos puntos inventados.
rule: delta
rate: 0.05
weights: zeros
patterns:
  - {inputs: [-2], target: -1.9}
  - {inputs: [1], target: 2.7}
  - {inputs: [-1], target: -0.6}
  - {inputs: [2], target: 3.9}
  - {inputs: [0], target: 1.1}
notes:
  0:
    en: >-
      These targets are quantities, not classes. The output w0 + w1·x1 is a line, and each step
      pulls it towards one point. Press a to watch.
    es: >-
      Estas salidas deseadas son cantidades, no clases. La salida w0 + w1·x1 es una recta, y
      cada paso la acerca a un punto. Pulsa a para verlo.
  end:
    en: >-
      This is linear regression, learnt one pattern at a time.
    es: >-
      Esto es una regresión lineal, aprendida patrón a patrón.
