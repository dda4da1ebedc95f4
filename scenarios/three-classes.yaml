title: {en: Three classes, es: Tres clases}
description:
  en: >-
    A neuron for each class, with the largest net deciding. The chart shows each class's region.
  es: >-
    Hay una neurona por clase, y gana la de mayor entrada neta. La gráfica muestra la región de
    cada clase.
weights: zeros
patterns:
  - {inputs: [-2, 1], target: A}
  - {inputs: [2, 2], target: B}
  - {inputs: [0, -2], target: C}
  - {inputs: [-3, 2], target: A}
  - {inputs: [3, 0], target: B}
  - {inputs: [-2, -2], target: C}
  - {inputs: [-1, 2], target: A}
  - {inputs: [1, 1], target: B}
  - {inputs: [2, -2], target: C}
  - {inputs: [-3, 0], target: A}
  - {inputs: [0, 3], target: B}
  - {inputs: [0, 0], target: C}
notes:
  0:
    en: >-
      Each class has its own neuron, and the one with the largest net gives the answer. For now
      all three tie. As they learn, lines will divide the plane into a region for each class.
    es: >-
      Cada clase tiene su neurona, y gana la de mayor entrada neta. Por ahora empatan las tres.
      A medida que aprendan, unas rectas dividirán el plano en una región por clase.
  1:
    en: >-
      On a mistake two neurons change: the right one gains the input, and the one that wrongly
      won loses it.
    es: >-
      Un fallo corrige dos neuronas: la entrada se suma a los pesos de la que debía ganar y se
      resta de los de la que ganó.
  end:
    en: >-
      Press enter for the confusion matrix.
    es: >-
      Pulsa intro para ver la matriz de confusión.
