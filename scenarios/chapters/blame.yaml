title: {en: Sharing the blame, es: Repartir la culpa}
description:
  en: >-
    Nudging a million weights one at a time would take too long. One pass backwards through the
    network gives every answer at once.
  es: >-
    Probar un millón de pesos uno por uno sería lentísimo. Una sola pasada hacia atrás por la red
    da todas las respuestas a la vez.
scenario:
  rule: backprop
  hidden: [2]
  rate: 1
  decimals: 3
  classes: [0, 1]
  weights:
    h1: {w0: -0.5, w1: 0.5}
    h2: {w0: 0.5, w1: -0.25}
    y1: {w0: -1, w1: 2, w2: -3}
  patterns: [{inputs: [2], target: 1}]
tasks:
  - name: output
    say:
      en: >-
        This network gives {y1.output}, and the target is 1. Nudging y1's net shows that the loss
        has a slope of {slope.y1.w0}. There is a short cut: as the net rises, the output rises at
        the pace of the derivative, and the error shrinks as fast. Multiply the error by the
        derivative, and compare.
      es: >-
        Esta red da {y1.output} y la salida deseada es 1. Al mover la neta de y1, la pérdida
        muestra una pendiente de {slope.y1.w0}. Hay un atajo: si la neta sube, la salida sube al
        ritmo de la derivada y el error baja igual. Multiplica el error por la derivada, y
        compara.
    given: &pattern {x1: 2}
    predict: y1.delta
    captions:
      answer: {en: error·derivative, es: error·derivada}
    watch: [error, y1.derivative]
    show: network
    hints:
      - en: Both numbers are on the screen. Three decimals are enough.
        es: Los dos números están en la pantalla. Bastan tres decimales.
      - en: Work out {error}·{y1.derivative}. You can type it with a *.
        es: Calcula {error}·{y1.derivative}. Puedes escribirlo con un *.
    replies:
      - if: {answer: "{error} + {y1.derivative}"}
        say:
          en: >-
            You added them. Multiply: if the derivative were 0, no push on the net would be of any
            use.
          es: >-
            Los sumaste. Multiplícalos: si la derivada fuera 0, de nada serviría empujar la neta.
    then:
      en: >-
        The loss is error², so its slope is -2 times your product. That product is y1's delta, and
        it points downhill. A weight moves the net in proportion to its input, so going against
        the slope means adding rate·delta·input, much as the perceptron does.
      es: >-
        La pérdida es error², así que su pendiente es tu producto por -2. Ese producto es el delta
        de y1, y apunta cuesta abajo. Un peso mueve la neta en proporción a su entrada: ir contra
        la pendiente es sumar tasa·delta·entrada, casi como el perceptrón.
    word: delta

  - name: sign
    say:
      en: >-
        In the diagram, each link carries its weight. The hidden neuron h2 has no target, and so
        no error. But y1's net should rise, and h2's output reaches it through a weight of
        {y1.w2}. Which way should h2's net go?
      es: >-
        En el diagrama, cada enlace lleva su peso. La neurona oculta h2 no tiene salida deseada,
        ni por tanto error. Pero la neta de y1 debe subir, y la salida de h2 le llega por un peso
        de {y1.w2}. ¿Hacia dónde debe ir la neta de h2?
    given: *pattern
    choose:
      - say:
          en: Up, as y1's should
          es: Hacia arriba, como la de y1
        holds: {h2.delta: "> 0"}
        reply:
          en: >-
            Then h2's output would rise. It is multiplied by {y1.w2} on its way, so y1's net would
            fall.
          es: >-
            Entonces subiría la salida de h2. Por el camino se multiplica por {y1.w2}, así que la
            neta de y1 bajaría.
      - say:
          en: >-
            Nowhere: with no target, it is not to blame
          es: >-
            A ningún lado: sin salida deseada no tiene culpa
        holds: {h2.delta: 0}
        reply:
          en: >-
            Its output of {h2.output} is multiplied by {y1.w2} and goes into y1's net. It has a
            part in the mistake.
          es: >-
            Su salida, {h2.output}, se multiplica por {y1.w2} y entra en la neta de y1. Tiene
            parte en el fallo.
      - say: {en: Down, es: Hacia abajo}
        holds: {h2.delta: "< 0"}
    show: network
    hints:
      - en: If h2's output grows, does y1's net go up, or down?
        es: Si crece la salida de h2, ¿la neta de y1 sube o baja?
      - en: A negative weight is a reason against. y1 needs less of it.
        es: Un peso negativo es una razón en contra. A y1 le conviene tener menos.
    then:
      en: >-
        So h2's delta is negative. The wish “rise” came back from y1 along a negative weight,
        which turned it round.
      es: >-
        Así que el delta de h2 es negativo. La petición «sube» volvió desde y1 por un peso
        negativo, que la invirtió.

  - name: nudge
    say:
      en: >-
        Do not take that on trust. A neuron's bias moves its net directly, so nudge h2's bias, and
        see which way the loss falls. Bring it under 0.4.
      es: >-
        No te lo creas sin más. El sesgo de una neurona mueve directamente su neta, así que mueve
        el de h2 y mira hacia dónde baja la pérdida. Déjala por debajo de 0.4.
    given: *pattern
    captions:
      h2.w0: {en: h2's bias, es: sesgo de h2}
    set:
      h2.w0: {from: -3, to: 3, by: 0.25}
    goal: {loss: "< 0.4"}
    watch: loss
    show: [trials, network]
    hints:
      - en: You have just argued which way h2's net should go.
        es: Acabas de razonar hacia dónde debe ir la neta de h2.
      - {en: Lower the bias several times., es: Baja el sesgo varias veces.}
    replies:
      - if: {loss: "> {start.loss}"}
        say:
          en: h2 now gives {h2.output}, y1 has dropped to {y1.output}, and the loss is up to {loss}.
          es: Ahora h2 da {h2.output}, y1 cayó a {y1.output} y la pérdida subió a {loss}.
      - say:
          en: >-
            That is the way: the loss is down to {loss}. Keep going.
          es: >-
            Por ahí es: la pérdida bajó a {loss}. Sigue.
    then:
      en: >-
        The nudge agrees with the argument. But the argument needed no nudging: only y1's delta,
        and the weight between the two.
      es: >-
        La prueba coincide con el razonamiento. Pero para razonar no hizo falta mover nada:
        bastaron el delta de y1 y el peso que las une.

  - name: hidden
    say:
      en: >-
        Now in numbers, for h1. In place of an error it gets its share of y1's delta: that delta
        times the weight between them. As before, this is multiplied by its own derivative. What
        is h1's delta?
      es: >-
        Ahora con números, para h1. En lugar de un error recibe su parte del delta de y1: ese
        delta por el peso que las une. Como antes, eso se multiplica por su propia derivada.
        ¿Cuánto vale el delta de h1?
    given: *pattern
    captions:
      y1.w1:
        en: weight, h1 to y1
        es: peso de h1 a y1
    predict: h1.delta
    watch: [y1.delta, y1.w1, h1.derivative]
    show: network
    hints:
      - en: Multiply the three numbers on the left.
        es: Multiplica los tres números de la izquierda.
      - en: Work out {y1.delta}·{y1.w1}·{h1.derivative}.
        es: Calcula {y1.delta}·{y1.w1}·{h1.derivative}.
    replies:
      - if: {answer: "{y1.delta}*{y1.w1}"}
        say:
          en: That is h1's share. Now multiply it by h1's derivative.
          es: Esa es la parte que le toca a h1. Ahora multiplícala por su derivada.
      - if: {answer: "{y1.delta}*{h1.derivative}"}
        say:
          en: You left out the weight that the delta comes back along.
          es: Te faltó el peso por el que vuelve el delta.
    then:
      en: >-
        Outputs go forward, and deltas come back, layer by layer: this is backpropagation. Each
        delta stands for a slope, so it finds the whole gradient with no nudging. Each has a
        derivative in it, so with steps for activations they would all be 0.
      es: >-
        Las salidas van hacia delante y los deltas vuelven, capa por capa: es la retropropagación.
        Cada delta equivale a una pendiente, así que da todo el gradiente sin mover nada. Todos
        llevan una derivada: con escalones como activación valdrían 0.
    word: backpropagation

  - name: twins
    say:
      en: >-
        Let it learn XOR. Here h1 and h2 start with exactly the same weights, and h2's bias is 0.
        Press enter to train it as it is. Then change the start until it learns all four patterns.
      es: >-
        Que aprenda XOR. Aquí h1 y h2 empiezan con exactamente los mismos pesos, y el sesgo de h2
        es 0. Pulsa intro para entrenarla tal cual. Después cambia el inicio hasta que aprenda los
        cuatro patrones.
    scenario:
      rate: 2
      stop: limit
      max_epochs: 2000
      weights:
        h1: {w0: 0, w1: 1, w2: 1}
        h2: {w0: 0, w1: 1, w2: 1}
        y1: {w0: 0.1, w1: 0.5, w2: 0.5}
      patterns:
        - {inputs: [0, 0], target: 0}
        - {inputs: [0, 1], target: 1}
        - {inputs: [1, 0], target: 1}
        - {inputs: [1, 1], target: 0}
    captions:
      h1.w0: {en: h1's first bias, es: sesgo inicial de h1}
    try:
      h1.w0: [-1, -0.5, -0.1, 0, 0.1, 0.5, 1]
    goal: {wrong: 0}
    watch: wrong
    show: [trials, boundary]
    hints:
      - en: >-
          Two neurons with the same weights give the same output and get the same delta. What
          happens to their weights?
        es: >-
          Dos neuronas con los mismos pesos dan la misma salida y reciben el mismo delta. ¿Qué les
          pasa a sus pesos?
      - {en: Any difference between them will do., es: Sirve cualquier diferencia entre ellas.}
    replies:
      - say:
          en: >-
            After {epochs} epochs, h1's weights are ({h1.w0}, {h1.w1}, {h1.w2}) and h2's are
            ({h2.w0}, {h2.w1}, {h2.w2}). They draw the same line.
          es: >-
            Tras {epochs} épocas, los pesos de h1 son ({h1.w0}, {h1.w1}, {h1.w2}) y los de h2,
            ({h2.w0}, {h2.w1}, {h2.w2}). Trazan la misma recta.
    then:
      en: >-
        Twins get the same blame, so they stay twins, and draw one line between them. Once they
        differ, each finds a job of its own. That is why networks start from random weights.
      es: >-
        Dos gemelas reciben la misma culpa, así que siguen siendo gemelas y trazan una sola recta.
        En cuanto difieren, cada una encuentra su tarea. Por eso las redes empiezan con pesos al
        azar.

  - name: afresh
    say:
      en: >-
        New numbers. A hidden sigmoid neuron has an output of {h2.output}. It feeds one neuron,
        through a weight of {y1.w2}, and that neuron's delta is {y1.delta}. What is the hidden
        neuron's delta, to three decimals?
      es: >-
        Números nuevos. Una neurona oculta sigmoide tiene una salida de {h2.output}. Alimenta a
        una sola neurona, por un peso de {y1.w2}, y el delta de esa neurona es {y1.delta}. ¿Cuánto
        vale el delta de la oculta, con tres decimales?
    given: {x1: 2, h2.w0: [-0.5, 0, 1.25, 1.5], y1.w0: 0, y1.w1: 1, y1.w2: [-1.5, -2, -2.5]}
    predict: h2.delta
    captions:
      answer: {en: delta, es: delta}
    hints:
      - en: >-
          It is the next neuron's delta, times the weight, times this one's derivative, output·(1
          - output).
        es: >-
          Es el delta de la neurona siguiente, por el peso, por la derivada de esta, que es
          salida·(1 - salida).
      - en: Work out {y1.delta}·{y1.w2}·{h2.output}·(1 - {h2.output}).
        es: Calcula {y1.delta}·{y1.w2}·{h2.output}·(1 - {h2.output}).
    replies:
      - if: {answer: "{y1.delta}*{y1.w2}"}
        say:
          en: That is its share. Now multiply it by its derivative.
          es: Esa es la parte que le toca. Ahora multiplícala por su derivada.
      - if: {answer: "{y1.delta}*{y1.w2}*{h2.output}"}
        say:
          en: You multiplied by the output. The derivative is output·(1 - output).
          es: Multiplicaste por la salida. La derivada es salida·(1 - salida).
    then:
      en: >-
        It is {h2.delta}, and each of that neuron's weights now changes by rate·delta·input. The
        largest networks are trained with this same step.
      es: >-
        Vale {h2.delta}, y cada peso de esa neurona cambia ahora en tasa·delta·entrada. Las redes
        más grandes se entrenan con este mismo paso.

opens: xor-backprop
closing:
  en: >-
    See a whole step on the training screen: space takes it, tab shows its deltas and then its
    changes, and f runs to the end. Esc comes back here.
  es: >-
    Mira un paso completo en la pantalla de entrenamiento: espacio lo da, tab muestra sus deltas y
    luego sus cambios, y f va al final. Con esc vuelves aquí.
