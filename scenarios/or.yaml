# Numbers from Ivan Mejia Cabrera's lecture slides on the simple perceptron.
title: OR
description:
  en: >-
    Gives 1 when either input is 1. Start here: a short guided lesson, on the example from Ivan
    Mejia Cabrera's lecture.
  es: >-
    Da 1 cuando alguna entrada vale 1. Empieza aquí: una breve lección guiada, con el ejemplo de
    la clase de Ivan Mejia Cabrera.
weights: {w0: 1.5, w1: 0.5, w2: 1.5}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 1}
notes:
  0:
    en: >-
      A perceptron multiplies each input by a weight, adds it all up, and answers 1 or 0. It
      should answer 1 when x1 or x2 is 1, but these weights answer 1 to everything. Press space
      to show it the first pattern.
    es: >-
      Un perceptrón multiplica cada entrada por un peso, lo suma todo y responde 1 o 0. Debería
      dar 1 si x1 o x2 vale 1, pero estos pesos dan 1 siempre. Pulsa espacio para mostrarle el
      primer patrón.
  1:
    en: >-
      It answered 1 and the target was 0, so the error is -1. Each weight moves by error times
      its input. Only w0, the bias, moves: its input is always 1, and the other two inputs are
      0.
    es: >-
      Respondió 1 y debía dar 0, así que el error es -1. Cada peso se mueve el error por su
      entrada. Solo cambia w0, el sesgo: su entrada siempre vale 1 y las otras dos valen 0.
  2:
    en: >-
      This time it is right. The error is 0, so nothing changes: a perceptron learns only from
      its mistakes.
    es: >-
      Esta vez acierta. El error es 0 y nada cambia: el perceptrón solo aprende de sus fallos.
  4:
    en: >-
      One pass through all the patterns is an epoch. This one had a mistake, so we go round
      again. On the chart, the dotted side of the line gives 1, and ! marks the pattern on the
      wrong side.
    es: >-
      Una pasada por todos los patrones es una época. En esta hubo un fallo, así que damos otra
      vuelta. En la gráfica, el lado punteado de la recta da 1 y ! marca el patrón que está en
      el lado equivocado.
  5:
    en: >-
      The same mistake lowers w0 again, and the line slides past (0, 0). No pattern is wrong
      now, but the perceptron cannot know that until it has tried them all.
    es: >-
      El mismo fallo vuelve a bajar w0 y la recta pasa al otro lado de (0, 0). Ya no hay ningún
      patrón mal, pero el perceptrón no lo sabrá hasta que los pruebe todos.
  7:
    en: >-
      This pattern is exactly on the line. Here a net of 0 gives 1; some courses say that it
      gives 0. Press i and choose “tie” to see how much that changes.
    es: >-
      Este patrón está justo sobre la recta. Aquí una neta de 0 da 1; en otros cursos da 0.
      Pulsa i y elige “tie” para ver cuánto cambia eso.
  end:
    en: >-
      It has learnt OR. Press esc and try AND next, or press p to practise this one.
    es: >-
      Ha aprendido OR. Pulsa esc y prueba ahora con AND, o pulsa p para practicar con este.
