title: {en: Custom, es: Personalizado}
description:
  en: >-
    Make your own: start blank and type or paste a problem, or fill in a truth table. Then train
    it and save it.
  es: >-
    Crea el tuyo: empieza en blanco y escribe o pega un problema, o completa una tabla de
    verdad. Después entrénalo y guárdalo.
weights: {w0: -0.5, w1: 0.5, w2: 1}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 0}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
