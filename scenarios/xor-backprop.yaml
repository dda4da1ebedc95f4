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
      the sigmoid f, a smooth step. It must be smooth: backpropagation follows the gradient of
      the error, which is made from f's derivative, and a sharp step's derivative is 0 wherever
      it has one. Press space.
    es: >-
      Las neuronas ocultas h1 y h2 reciben las entradas y envían sus salidas a y1. Cada una
      aplica a su entrada neta la sigmoide f, un escalón suave. Tiene que ser suave: la
      retropropagación se guía por el gradiente del error, que se calcula con la derivada de f,
      y la de un escalón brusco es 0 allí donde existe. Pulsa espacio.
  1:
    en: >-
      Only y1 has a target. A hidden neuron's delta is y1's, times the weight between them,
      times f's derivative, h·(1 - h). Press tab for the deltas, again for the update, and f to
      finish.
    es: >-
      Solo y1 tiene salida deseada. El delta de una neurona oculta es el de y1, por el peso que
      las une, por la derivada de f, h·(1 - h). Pulsa tab para ver los deltas, otra vez para la
      corrección, y f para ir al final.
  end:
    en: >-
      The 1s lie between two lines. In the Hidden view (v), one line is enough.
    es: >-
      Los unos quedan entre dos rectas. En la vista Ocultas (v) basta con una.
