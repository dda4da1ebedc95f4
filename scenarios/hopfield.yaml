title: {en: Hopfield's memory, es: Memoria de Hopfield}
description:
  en: >-
    Three pictures are stored in the weights. Given a damaged one, the network mends it.
  es: >-
    Tres imágenes se guardan en los pesos. Si recibe una dañada, la red la repara.
rule: hopfield
grid: [4, 5]
outputs: bipolar
probe: [0, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 1]
patterns:
  - {inputs: [0, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1], target: A}
  - {inputs: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0], target: J}
  - {inputs: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1], target: L}
notes:
  0:
    en: >-
      Each cell is a neuron, joined to all the others. Press space to store the first picture.
    es: >-
      Cada celda es una neurona, unida a todas las demás. Pulsa espacio para guardar la primera
      imagen.
  1:
    en: >-
      Hebb's rule: the weight between two cells goes up if they are alike, and down if they
      differ.
    es: >-
      Regla de Hebb: el peso entre dos celdas sube si son iguales y baja si son distintas.
  3:
    en: >-
      All three are stored. The probe is the A with 4 cells flipped. Now each neuron in turn
      listens to the others.
    es: >-
      Ya están las tres. La sonda es la A con 4 celdas invertidas. Ahora cada neurona, por
      turno, escucha a las demás.
  5:
    en: >-
      The others outvote this cell, so it flips and the energy falls. Press m for the next flip.
    es: >-
      Las demás contradicen a esta celda: se invierte y la energía baja. Pulsa m para ver el
      siguiente cambio.
  end:
    en: >-
      Press n to add more noise, or b to draw a probe of your own.
    es: >-
      Pulsa n para añadir más ruido o b para dibujar tu propia sonda.
