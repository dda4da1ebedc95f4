title: {en: Delta rule (Adaline), es: Regla delta (Adaline)}
description:
  en: >-
    OR again, with a linear neuron that learns from how far off it is, and not only from being
    wrong.
  es: >-
    Otra vez OR, ahora con una neurona lineal: aprende según cuánto se equivoca, y no solo
    cuando falla.
rule: delta
weights: {w0: 0.4, w1: -0.3, w2: 0.2}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 1}
notes:
  0:
    en: >-
      Here the output is the net itself, so the error can be any size, and every pattern moves
      the weights a little. The classes divide where the output is 0.5.
    es: >-
      Aquí la salida es la propia entrada neta, así que el error puede tomar cualquier valor y
      cada patrón corrige un poco los pesos. La frontera entre las clases está donde la salida
      vale 0.5.
  4:
    en: >-
      This is gradient descent: the gradient of the squared error points uphill, so each step
      goes the other way. Press v until the Error view to see the path to the minimum (+), or i
      to try a rate of 2 and see it diverge.
    es: >-
      Es el descenso de gradiente: el gradiente del error cuadrático apunta cuesta arriba, y
      cada paso va al revés. Pulsa v hasta la vista Error para ver el camino al mínimo (+), o i
      para probar una tasa de 2: diverge.
  end:
    en: >-
      No plane passes through all four targets, so the error never reaches 0.
    es: >-
      Ningún plano pasa por las cuatro salidas deseadas: el error nunca llega a 0.
