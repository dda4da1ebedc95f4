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
      Las neuronas ocultas h1 y h2 leen las entradas, e y1 las lee a ellas. Cada una pasa su
      neta por la sigmoide f, un escalón suave.
  1:
    en: >-
      Only y1 has a target. A hidden neuron's delta is its share of y1's, passed back along the
      weight between them. Press f to finish.
    es: >-
      Solo y1 tiene salida deseada. El delta de una neurona oculta es su parte del de y1, devuelta
      por el peso que las une. Pulsa f.
  end:
    en: >-
      Press z: the 1s lie between the two hidden neurons' lines.
    es: >-
      Pulsa z: los unos quedan entre las rectas de las dos neuronas ocultas.
