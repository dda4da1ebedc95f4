title: {en: Learning from a mistake, es: Aprender de un fallo}
description:
  en: So far you have set the weights. Now work out a rule by which a neuron sets its own.
  es: Hasta ahora los pesos los ponías tú. Descubre una regla con la que la neurona los ajusta sola.
scenario:
  weights: {w0: -1.5, w1: 1, w2: 2}
  patterns:
    - {inputs: [0, 0], target: 0}
    - {inputs: [0, 1], target: 1}
    - {inputs: [1, 0], target: 1}
    - {inputs: [1, 1], target: 1}
tasks:
  - name: too-low
    say:
      en: >-
        This neuron should do OR, but for the pattern (1, 0) it answers 0. Its net there is {w0} +
        {w1}·{x1} + {w2}·{x2} = {net}. Which change helps? Press its number, and then enter.
      es: >-
        Esta neurona debería hacer un OR, pero con el patrón (1, 0) responde 0. Allí su neta es
        {w0} + {w1}·{x1} + {w2}·{x2} = {net}. ¿Qué cambio ayuda? Pulsa su número y después intro.
    given: {x1: 1, x2: 0}
    choose:
      - say: {en: Lower w1 by 1, es: Restarle 1 a w1}
        with: {w1: "{w1} - 1"}
        holds: {output: 1}
        reply:
          en: That takes the net down to {net}, further from giving 1.
          es: >-
            Así la neta baja a {net}: queda más lejos de dar 1.
      - say: {en: Raise w2 by 1, es: Sumarle 1 a w2}
        with: {w2: "{w2} + 1"}
        holds: {output: 1}
        reply:
          en: The net is still {net}. In this pattern x2 is 0, so w2 had no part in the mistake.
          es: >-
            La neta sigue en {net}. En este patrón x2 vale 0, así que w2 no tuvo parte en el
            fallo.
      - say: {en: Raise w1 by 1, es: Sumarle 1 a w1}
        with: {w1: "{w1} + 1"}
        holds: {output: 1}
    watch: [net, output, target]
    show: boundary
    hints:
      - en: The net has to go up, to 0 or more.
        es: La neta tiene que subir hasta 0 o más.
      - en: Only a weight whose input is not 0 can move the net.
        es: Solo puede mover la neta un peso cuya entrada no sea 0.
    then:
      en: >-
        The output was too low, so you raised a weight whose input was on. You knew which way to
        go because you knew the right answer. That answer is the pattern's target.
      es: >-
        La salida se quedaba corta, y subiste un peso cuya entrada estaba activa. Sabías hacia
        dónde ir porque conocías la respuesta correcta. Esa respuesta es la salida deseada del
        patrón.
    word: target

  - name: too-high
    say:
      en: >-
        Now the opposite mistake: for (0, 0) the output is 1 and the target is 0, so the net must
        go down. We want one number that is +1 when the net must go up, -1 when it must go down,
        and 0 when all is well. Which is it?
      es: >-
        Ahora el fallo contrario: con (0, 0) la salida es 1 y la deseada es 0, así que la neta
        debe bajar. Buscamos un número que valga +1 si la neta debe subir, -1 si debe bajar y 0 si
        todo va bien. ¿Cuál es?
    given: {x1: 0, x2: 0, w0: 0.5, w1: 1, w2: 1}
    choose:
      - say: {en: output - target, es: salida - deseada}
        with: {w0: "{w0} + {output} - {target}"}
        holds: {output: 0}
        reply:
          en: >-
            Here that is 1 - 0 = +1. Added to the bias, it takes the net up to {net}: the wrong
            way.
          es: >-
            Aquí eso es 1 - 0 = +1. Sumado al sesgo, sube la neta a {net}: al revés de lo que hace
            falta.
      - say: {en: target - output, es: deseada - salida}
        with: {w0: "{w0} + {target} - {output}"}
        holds: {output: 0}
      - say: {en: the target by itself, es: solo la salida deseada}
        with: {w0: "{w0} + {target}"}
        holds: {output: 0}
        reply:
          en: >-
            Here that is 0. Added to the bias, it leaves the net at {net}, as though all were
            well.
          es: Aquí eso es 0. Sumado al sesgo, deja la neta en {net}, como si todo fuera bien.
    watch: [net, output, target]
    show: boundary
    hints:
      - en: Work each one out for this pattern, with an output of 1 and a target of 0.
        es: Calcula cada uno para este patrón, con salida 1 y deseada 0.
      - en: Here the net must go down, so you want the one that gives -1.
        es: Aquí la neta debe bajar, así que busca el que dé -1.
    then:
      en: >-
        0 - 1 = -1, and adding that to the bias mends the pattern. Target minus output is called
        the error. Its sign is the way that the net has to move.
      es: >-
        0 - 1 = -1, y al sumarlo al sesgo el patrón queda bien. La salida deseada menos la salida
        se llama error. Su signo indica hacia dónde tiene que moverse la neta.
    word: error

  - name: rule
    say:
      en: >-
        Inputs can be negative too. For ({x1}, {x2}) the net is {w0} + {w1}·{x1} + {w2}·{x2} =
        {net} and the target is 1, so the error is +1. We need one rule for all three weights, the
        bias included. Which one raises this net?
      es: >-
        Las entradas también pueden ser negativas. Con ({x1}, {x2}) la neta es {w0} + {w1}·{x1} +
        {w2}·{x2} = {net} y la salida deseada es 1, así que el error es +1. Hace falta una sola
        regla para los tres pesos, sesgo incluido. ¿Cuál sube esta neta?
    scenario:
      weights: {w0: -1, w1: 0.5, w2: 1}
      patterns:
        - {inputs: [-2, 0], target: 1}
        - {inputs: [0, 2], target: 1}
        - {inputs: [1, -1], target: 0}
        - {inputs: [2, -1], target: 0}
    given: {x1: -2, x2: 0}
    choose:
      - say: {en: Add the error to each weight, es: Sumar el error a cada peso}
        with: {w0: "{w0} + {error}", w1: "{w1} + {error}", w2: "{w2} + {error}"}
        holds: {net: "> {start.net}"}
        reply:
          en: >-
            The net falls to {w0} + {w1}·{x1} + {w2}·{x2} = {net}. w1 went up, but its input is
            negative, so that pulled the net down.
          es: >-
            La neta baja a {w0} + {w1}·{x1} + {w2}·{x2} = {net}. w1 subió, pero su entrada es
            negativa, y eso tiró de la neta hacia abajo.
      - say:
          en: Add the error times that weight's input
          es: Sumar a cada peso el error por su entrada
        with: {w0: "{w0_new}", w1: "{w1_new}", w2: "{w2_new}"}
        holds: {net: "> {start.net}"}
      - say:
          en: Subtract the error times that weight's input
          es: Restar a cada peso el error por su entrada
        with: {w0: "{w0} - {error}", w1: "{w1} - {error}*{x1}", w2: "{w2} - {error}*{x2}"}
        holds: {net: "> {start.net}"}
        reply:
          en: >-
            The net falls to {net}: every weight that moved went the wrong way.
          es: >-
            La neta baja a {net}: todos los pesos que se movieron fueron al revés.
    watch: net
    show: boundary
    hints:
      - en: w1 is multiplied by {x1}. To raise the net, should w1 go up, or down?
        es: w1 se multiplica por {x1}. Para que la neta suba, ¿w1 debe subir o bajar?
      - en: w1 has to go down, although the error is +1. The input's sign must come into the rule.
        es: >-
          w1 tiene que bajar, aunque el error sea +1. El signo de la entrada debe formar parte de
          la regla.
    then:
      en: >-
        The net rises to {w0} + {w1}·{x1} + {w2}·{x2} = {net}. New weight = weight + error·input:
        the error gives the direction, and the input turns it round, or cancels it, as needed. A
        neuron that learns by this rule is a perceptron.
      es: >-
        La neta sube a {w0} + {w1}·{x1} + {w2}·{x2} = {net}. Peso nuevo = peso + error·entrada: el
        error da el sentido, y la entrada lo invierte o lo anula según haga falta. Una neurona que
        aprende con esta regla es un perceptrón.
    word: perceptron

  - name: passes
    say:
      en: >-
        Mending one pattern can spoil another, so the perceptron goes through all four again and
        again, using the rule on each mistake. Here it is learning AND. Find the first pass after
        which no pattern is wrong.
      es: >-
        Arreglar un patrón puede estropear otro, así que el perceptrón recorre los cuatro una y
        otra vez y aplica la regla en cada fallo. Aquí aprende AND. Busca la primera pasada tras
        la cual no falla ningún patrón.
    scenario: &and
      weights: {w0: 0.5, w1: -1, w2: 1}
      stop: limit
      max_epochs: 10
      patterns:
        - {inputs: [0, 0], target: 0}
        - {inputs: [0, 1], target: 0}
        - {inputs: [1, 0], target: 0}
        - {inputs: [1, 1], target: 1}
    set:
      epochs: {from: 0, to: 10}
    goal: {wrong: 0, mistakes: "> 0"}
    watch: wrong
    show: [trials, boundary]
    hints:
      - en: >-
          Go on one pass at a time, and watch the count of wrong patterns. It does not fall
          steadily.
        es: Avanza de pasada en pasada y mira cuántos patrones falla. No baja de forma continua.
      - {en: Stop as soon as that count is 0., es: Detente en cuanto esa cuenta llegue a 0.}
    replies:
      - if: {wrong: 0}
        say:
          en: >-
            Nothing is wrong, but this pass had no mistake to mend. The line had already stopped
            moving.
          es: >-
            No falla ninguno, pero en esta pasada ya no hubo nada que corregir. La recta se había
            detenido antes.
    then:
      en: >-
        The count went down and up before it reached 0. One pass through all the patterns is an
        epoch. An epoch with no mistake changes nothing, so training can stop there.
      es: >-
        Los fallos bajaron y subieron antes de llegar a 0. Una pasada por todos los patrones es
        una época. Una época sin fallos no cambia nada, así que ahí puede terminar el
        entrenamiento.
    word: epoch

  - name: share
    say:
      en: >-
        The rule need not make its whole change: it can make a share of it, or a multiple. This
        perceptron has only 2 epochs in which to learn AND. Find a share with which it gets there.
        Enter trains it.
      es: >-
        La regla no tiene por qué aplicar su cambio entero: puede aplicar una fracción, o un
        múltiplo. Este perceptrón solo tiene 2 épocas para aprender AND. Busca una fracción con la
        que lo logre. Intro lo entrena.
    scenario: *and
    given: {w0: 0.1, w1: 1.5, w2: 1, max_epochs: 2}
    try:
      rate: [0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    goal: {wrong: 0}
    watch: wrong
    show: [trials, boundary]
    hints:
      - en: Too small a share barely moves the line. Too large a one throws it past the right place.
        es: >-
          Una fracción muy pequeña apenas mueve la recta. Una muy grande la lanza más allá de su
          sitio.
      - {en: It is between 0.1 and 1., es: Está entre 0.1 y 1.}
    replies:
      - if: {rate: "< 0.3"}
        say:
          en: >-
            With {rate}, the steps are too short: the bias has only gone from {start.w0} to {w0}.
          es: >-
            Con {rate} los pasos son demasiado cortos: el sesgo solo pasó de {start.w0} a {w0}.
      - say:
          en: >-
            With {rate}, the steps are too long: each correction throws the line past other
            patterns.
          es: >-
            Con {rate} los pasos son demasiado largos: cada corrección lanza la recta más allá de
            otros patrones.
    then:
      en: >-
        This number is the learning rate, and it completes the rule: new weight = weight +
        rate·error·input. Given more epochs, the perceptron would get there with the others too.
      es: >-
        Este número es la tasa de aprendizaje, y completa la regla: peso nuevo = peso +
        tasa·error·entrada. Con más épocas, el perceptrón también llegaría con las otras.
    word: rate

  - name: afresh
    say:
      en: >-
        New numbers. A perceptron with a rate of {rate} has w1 = {w1}. It is shown a pattern with
        x1 = {x1}, and answers {output}, but the target is {target}. What is w1 after this step?
      es: >-
        Números nuevos. Un perceptrón con tasa {rate} tiene w1 = {w1}. Ve un patrón con x1 = {x1}
        y responde {output}, pero la salida deseada es {target}. ¿Cuánto vale w1 tras este paso?
    given: {rate: [0.1, 0.2, 0.5], w0: 9, w1: [0.7, 1.2, 1.9], x1: [2, 3, -2, -3], x2: 1}
    predict: w1_new
    captions:
      answer: {en: new w1, es: nuevo w1}
    hints:
      - en: >-
          First the error: target - output. Then new weight = weight + rate·error·input.
        es: >-
          Primero el error: deseada - salida. Después, peso nuevo = peso + tasa·error·entrada.
      - en: Work out {w1} + {rate}·{error}·{x1}.
        es: Calcula {w1} + {rate}·{error}·{x1}.
    replies:
      - if: {answer: "{w1_new} - {w1}"}
        say:
          en: That is the change. Add it to the weight as it was.
          es: Eso es el cambio. Súmaselo al peso que había.
    then:
      en: >-
        {w1} + {rate}·{error}·{x1} = {w1_new}. You can now train a perceptron with pencil and
        paper.
      es: >-
        {w1} + {rate}·{error}·{x1} = {w1_new}. Ya puedes entrenar un perceptrón con lápiz y papel.

opens: and
closing:
  en: >-
    You now know every word on the training screen. There, space takes one step of the rule, and p
    lets you work the steps out yourself. Esc comes back here.
  es: >-
    Ya conoces las palabras de la pantalla de entrenamiento. Allí, espacio da un paso de la regla
    y p te deja calcular los pasos a ti. Con esc vuelves aquí.
