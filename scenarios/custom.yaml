title: {en: Custom, es: Personalizado}
description:
  en: >-
    Make your own: choose the number of inputs, set the targets or type patterns, then train it
    and save it.
  es: >-
    Crea el tuyo: elige el número de entradas, marca las salidas deseadas o escribe patrones, y
    luego entrénalo y guárdalo.
weights: {w0: -0.5, w1: 0.5, w2: 1}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 0}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
