title: {en: XOR wired by hand, es: XOR conectada a mano}
description:
  en: >-
    McCulloch and Pitts's neurons do not learn: we choose their weights. Three of them make XOR.
  es: >-
    Las neuronas de McCulloch y Pitts no aprenden: los pesos los elegimos nosotros. Con tres se
    construye XOR.
rule: fixed
hidden: [2]
weights:
  h1: {w0: -0.5, w1: 1, w2: 1}
  h2: {w0: -1.5, w1: 1, w2: 1}
  y1: {w0: -0.5, w1: 1, w2: -2}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
notes:
  0:
    en: >-
      h1 is wired as OR and h2 as AND. y1 fires when h1 does and h2 does not. Press space to try
      each pattern.
    es: >-
      h1 está conectada como OR y h2 como AND. y1 se activa si h1 lo hace y h2 no. Pulsa espacio
      para probar cada patrón.
  2:
    en: >-
      One input is enough for h1, but not for h2. So y1 fires.
    es: >-
      Una entrada le basta a h1, pero no a h2. Por eso y1 se activa.
  end:
    en: >-
      With both inputs on, h2 fires, and its weight of -2 stops y1. Press b to rewire it
      yourself.
    es: >-
      Con las dos entradas a 1 se activa h2, y su peso de -2 inhibe a y1. Pulsa b para cambiar
      tú los pesos.
