title: {en: ReLU and softmax, es: ReLU y softmax}
description:
  en: >-
    Today's usual network, in small: hidden ReLUs, and outputs that give each class a probability.
  es: >-
    La red habitual de hoy, en pequeño: neuronas ocultas ReLU y salidas que dan una probabilidad
    a cada clase.
rule: backprop
hidden: [2]
activation: [relu, softmax]
loss: cross-entropy
rate: 0.05
weights:
  h1: {w0: 0.2, w1: 0.5, w2: 0.1}
  h2: {w0: -0.4, w1: 0.1, w2: 0.6}
  y1: {w0: 0, w1: 0.4, w2: -0.2}
  y2: {w0: 0, w1: -0.1, w2: 0.3}
  y3: {w0: 0.2, w1: -0.1, w2: -0.2}
patterns:
  - {inputs: [2, 0], target: A}
  - {inputs: [0, 2], target: B}
  - {inputs: [0, 0], target: C}
  - {inputs: [3, 1], target: A}
  - {inputs: [1, 3], target: B}
  - {inputs: [2, 2], target: C}
notes:
  0:
    en: >-
      A hidden ReLU passes on its net if that is positive, and otherwise 0. Each class has an
      output neuron. On the chart, solid lines part the three classes' regions, and a broken
      line is where a ReLU turns on. Press space.
    es: >-
      Una ReLU oculta transmite su entrada neta si es positiva y, si no, 0. Hay una neurona de
      salida por clase. En la gráfica, las líneas continuas separan las regiones de las tres
      clases, y cada discontinua marca dónde se enciende una ReLU. Pulsa espacio.
  1:
    en: >-
      Softmax divides each e^net by their total, so the outputs add up to 1. Press tab: h2 is
      off, so its delta is 0. Then f finishes.
    es: >-
      Softmax divide cada e^neta entre el total, así que las salidas suman 1. Pulsa tab: h2 está
      apagada y su delta es 0. Con f vas al final.
  end:
    en: >-
      ReLUs bend the boundaries at corners, so they are made of straight pieces.
    es: >-
      Con neuronas ReLU, las fronteras están hechas de tramos rectos.
