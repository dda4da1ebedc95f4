title: {en: Letters, es: Letras}
description:
  en: >-
    Four letters drawn on a grid of 4 by 5 pixels, in three ways each. Every pixel is an input.
  es: >-
    Cuatro letras, cada una dibujada de tres formas en una cuadrícula de 4 por 5 píxeles. Cada
    píxel es una entrada.
grid: [4, 5]
weights: zeros
patterns:
  - {inputs: [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1], target: C}
  - {inputs: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1], target: L}
  - {inputs: [1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1], target: H}
  - {inputs: [0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0], target: O}
  - {inputs: [1, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1], target: C}
  - {inputs: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0], target: L}
  - {inputs: [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1], target: H}
  - {inputs: [1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1], target: O}
  - {inputs: [0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0], target: C}
  - {inputs: [0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1], target: L}
  - {inputs: [1, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1], target: H}
  - {inputs: [0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1], target: O}
notes:
  0:
    en: >-
      Each letter has a neuron with a weight for every pixel, so its weights can be drawn as a
      picture too. Press z to enlarge them, and m to go from mistake to mistake.
    es: >-
      Cada letra tiene una neurona con un peso por píxel, así que sus pesos también se pueden
      dibujar. Pulsa z para ampliarlos y m para ir de fallo en fallo.
  1:
    en: >-
      The picture was added to the right letter's weights, and subtracted from those of the
      letter that won.
    es: >-
      La imagen se sumó a los pesos de la letra correcta y se restó de los pesos de la letra que
      ganó.
  end:
    en: >-
      Large weights mark the pixels that tell a letter from the others.
    es: >-
      Los pesos grandes marcan los píxeles que distinguen una letra de las demás.
