# Numbers from Ivan Mejia Cabrera's lecture slides on the simple perceptron.
title: OR
description:
  en: >-
    Gives 1 when either input is 1. Start here, with the example from Ivan Mejia Cabrera's
    lecture. Then take the Course, in the scenario list or with perceptron learn.
  es: >-
    Da 1 si alguna entrada vale 1. Empieza aquí, con el ejemplo de la clase de Ivan Mejia
    Cabrera. Luego sigue el Curso, en la lista de escenarios o con perceptron learn.
weights: {w0: 1.5, w1: 0.5, w2: 1.5}
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 1}
notes:
  0:
    en: >-
      A perceptron multiplies each input (x1, x2) by its weight (w1, w2), adds them up, and adds
      one more weight, w0. That total is called the net. If the net is 0 or more, it answers 1.
      If not, it answers 0.


      It should answer 1 when x1 or x2 is 1, but these weights answer 1 to everything. Press
      space to show it the first pattern.
    es: >-
      Un perceptrón multiplica cada entrada (x1, x2) por su peso (w1, w2), suma los resultados y
      añade un peso más, w0. Ese total se llama entrada neta. Si la neta es 0 o más, responde 1;
      si no, responde 0.


      Debería responder 1 cuando x1 o x2 vale 1, pero con estos pesos siempre responde 1. Pulsa
      espacio para mostrarle el primer patrón.
  1:
    en: >-
      It answered 1 and the target was 0, so the error is -1. To each weight we add the error
      times its input. Only w0, the bias, changes: its input is always 1, and the other two
      inputs are 0.
    es: >-
      Respondió 1 y debía dar 0, así que el error es -1. A cada peso le sumamos el error
      multiplicado por su entrada. Solo cambia w0, el sesgo: su entrada siempre vale 1, y aquí
      las otras dos valen 0.
  2:
    en: >-
      This time it is right. The error is 0, so nothing changes: a perceptron learns only from
      its mistakes.
    es: >-
      Esta vez acierta. El error es 0 y nada cambia: el perceptrón solo aprende de sus fallos.
  4:
    en: >-
      One pass through all the patterns is an epoch. This one had a mistake, so we go round
      again. On the chart, the arrow w points to the side of the line that gives 1, and ! marks
      the pattern on the wrong side.
    es: >-
      Una pasada por todos los patrones es una época. En esta hubo un fallo, así que damos otra
      vuelta. En la gráfica, la flecha w apunta al lado de la recta que da 1, y ! marca el
      patrón que está en el lado equivocado.
  5:
    en: >-
      The same mistake lowers w0 again, and the line slides past (0, 0). No pattern is wrong
      now, but the perceptron cannot know that until it has tried them all.
    es: >-
      El mismo fallo vuelve a bajar w0 y la recta pasa al otro lado de (0, 0). Ya acierta todos
      los patrones, pero el perceptrón no lo sabrá hasta que los pruebe uno por uno.
  7:
    en: >-
      This pattern is exactly on the line: a tie. Here a net of 0 gives 1; some courses say that
      it gives 0. Press i and change that setting to see how much it matters.
    es: >-
      Este patrón cae justo sobre la recta: es un empate. Aquí una entrada neta de 0 da 1; en
      otros cursos da 0. Pulsa i y cambia ese ajuste para ver cuánto influye.
  end:
    en: >-
      It has learnt OR. Press p to practise it. To go on, press esc and choose Course in the
      list, or run perceptron learn.
    es: >-
      Ya aprendió OR. Pulsa p para practicarlo. Para seguir, pulsa esc y elige Curso en la
      lista, o ejecuta perceptron learn.
