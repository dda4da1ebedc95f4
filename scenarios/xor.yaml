title: XOR
description:
  en: >-
    Gives 1 when the inputs differ. One neuron cannot learn it: watch it try, then see why, and
    two ways out.
  es: >-
    Da 1 cuando las entradas son distintas. Una neurona sola no puede aprenderlo: mira cómo lo
    intenta, por qué falla y dos formas de resolverlo.
weights: {w0: 1.5, w1: 0.5, w2: 1.5}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
notes:
  0:
    en: >-
      XOR gives 1 when the inputs differ. Look at the chart: could one straight line leave both
      1s on one side and both 0s on the other? Press e to train an epoch at a time.
    es: >-
      XOR da 1 cuando las entradas son distintas. Mira la gráfica: ¿puede una recta dejar los
      dos unos a un lado y los dos ceros al otro? Pulsa e para entrenar época a época.
  8:
    en: >-
      Fixing this corner has cost it both 1s. Wherever the line goes, some corner is wrong.
    es: >-
      Por acertar esta esquina ha perdido los dos unos. Vaya donde vaya la recta, alguna esquina
      queda mal.
  16:
    en: >-
      Remember these weights, (0.5, -1.5, -0.5), and watch where the next epoch ends.
    es: >-
      Recuerda estos pesos, (0.5, -1.5, -0.5), y observa con cuáles termina la siguiente época.
  end:
    en: >-
      Press w to see why, and two ways out.
    es: >-
      Pulsa w para ver por qué falla y dos formas de resolverlo.
