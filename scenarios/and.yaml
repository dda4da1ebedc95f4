title: AND
description:
  en: >-
    Gives 1 only when both inputs are 1. It starts from weights of zero, and needs several
    epochs to find a line.
  es: >-
    Da 1 solo cuando las dos entradas valen 1. Empieza con los pesos en 0 y necesita varias
    épocas para encontrar una recta.
weights: zeros
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 0}
  - {inputs: [1, 0], target: 0}
  - {inputs: [1, 1], target: 1}
notes:
  0:
    en: >-
      AND should give 1 only for (1, 1). With every weight at 0 there is no line yet. Press s to
      reveal each step in stages and guess first, or m to jump from mistake to mistake.
    es: >-
      AND solo debe dar 1 con (1, 1). Con todos los pesos en 0 aún no hay recta. Pulsa s para
      ver cada paso por etapas y anticipar el resultado, o m para saltar de fallo en fallo.
  4:
    en: >-
      It answered 0 and the target was 1, so the error is +1 and the inputs are added to the
      weights. Now there is a line. The arrow w points to the side that gives 1.
    es: >-
      Respondió 0 y debía dar 1: el error es +1 y las entradas se suman a los pesos. Ya hay
      recta. La flecha w apunta hacia el lado que da 1.
  6:
    en: >-
      Fixing one pattern can break another: (1, 1) was right and is now wrong. The rule looks at
      one pattern at a time, and still gets there if some line can separate the classes.
    es: >-
      Al corregir por un patrón se puede perder otro: (1, 1) estaba bien y ahora está mal. La
      regla ve un solo patrón a la vez y, aun así, converge si alguna recta separa las clases.
  end:
    en: >-
      Press w to see why it had to get there, or v for other views. Then try XOR.
    es: >-
      Pulsa w para ver por qué converge, o v para otras vistas. Luego prueba XOR.
