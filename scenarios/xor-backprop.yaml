title: {en: XOR with a hidden layer, es: XOR con capa oculta}
description:
  en: >-
    Two hidden neurons draw a line each, and a third combines them. Backpropagation shares the
    error out among all three.
  es: >-
    Dos neuronas ocultas trazan una recta cada una y una tercera las combina. La
    retropropagación reparte el error entre las tres.
rule: backprop
hidden: [2]
seed: 2
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
notes:
  0:
    en: >-
      Hidden neurons h1 and h2 read the inputs, and y1 reads them. Each passes its net through
      the sigmoid f, a smooth step.
    es: >-
      Las neuronas ocultas h1 y h2 reciben las entradas y envían sus salidas a y1. Cada una
      aplica a su entrada neta la sigmoide f, un escalón suave.
  1:
    en: >-
      Only y1 has a target. A hidden neuron's delta is its share of y1's, passed back along the
      weight between them. Press tab for the deltas, again for the update, and f to finish.
    es: >-
      Solo y1 tiene salida deseada. Cada neurona oculta recibe una parte del delta de y1, según
      el peso que las une. Pulsa tab para ver los deltas, otra vez para ver la corrección, y f
      para ir al final.
  end:
    en: >-
      The 1s lie between two lines. In the Hidden view (v), one line is enough.
    es: >-
      Los unos quedan entre dos rectas. En la vista Ocultas (v) basta con una.
