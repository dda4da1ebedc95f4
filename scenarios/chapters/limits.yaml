title: {en: What one neuron cannot do, es: Lo que una neurona no puede hacer}
description:
  en: Four patterns defeat every perceptron. Find out why, and then beat them with three neurons.
  es: >-
    Cuatro patrones derrotan a cualquier perceptrón. Averigua por qué, y véncelos con tres
    neuronas.
scenario:
  weights: {w0: -1.5, w1: 1, w2: 1}
  patterns:
    - {inputs: [0, 0], target: 0}
    - {inputs: [0, 1], target: 1}
    - {inputs: [1, 0], target: 1}
    - {inputs: [1, 1], target: 0}
tasks:
  - name: xor
    say:
      en: >-
        XOR gives 1 when the two inputs differ, as a stair light is on when its two switches
        differ. Get as many of its four patterns right as you can, and press enter when you think
        that you can do no better.
      es: >-
        XOR da 1 cuando las dos entradas son distintas, como la luz de una escalera con sus dos
        interruptores. Acierta todos los patrones que puedas, y pulsa intro cuando creas que no se
        puede mejorar.
    scenario: {rule: fixed}
    set:
      w0: {from: -3, to: 3, by: 0.5}
      w1: {from: -3, to: 3, by: 0.5}
      w2: {from: -3, to: 3, by: 0.5}
    goal: {wrong: "<= 1"}
    show: [answers, boundary]
    hints:
      - en: OR agrees with XOR on most of the patterns.
        es: OR coincide con XOR en casi todos los patrones.
      - en: Raise w0 to -0.5. Then see whether you can mend the last one without spoiling another.
        es: Sube w0 a -0.5. Después mira si puedes arreglar el último sin estropear otro.
    replies:
      - say:
          en: >-
            {wrong} of the 4 are wrong. You can do better than that.
          es: Fallan {wrong} de los 4. Se puede hacer mejor.
    then:
      en: >-
        Three of four, with {miss} left over. Go on trying if you like: whenever you win that
        corner, you lose another.
      es: >-
        Tres de cuatro, y queda {miss}. Sigue probando si quieres: cada vez que ganas esa esquina,
        pierdes otra.

  - name: why
    say:
      en: >-
        Perhaps the perceptron's rule can do what you could not. After 10 epochs it still has some
        patterns wrong. Why? Choose a reason, and it will be put to the test.
      es: >-
        Quizá la regla del perceptrón logre lo que tú no pudiste. Tras 10 épocas sigue fallando
        patrones. ¿Por qué? Elige una razón y la pondremos a prueba.
    scenario: {stop: limit, max_epochs: 1000}
    given: {epochs: 10}
    choose:
      - say: {en: It needs more epochs, es: Necesita más épocas}
        with: {epochs: 1000}
        holds: {wrong: 0}
        reply:
          en: After {epochs} epochs it still has {wrong} of the 4 wrong.
          es: Tras {epochs} épocas sigue fallando {wrong} de los 4.
      - say: {en: Its rate is too high, es: Su tasa es demasiado alta}
        with: {rate: 0.1, epochs: 1000}
        holds: {wrong: 0}
        reply:
          en: With a rate of {rate}, and {epochs} epochs, it still has {wrong} of the 4 wrong.
          es: Con una tasa de {rate} y {epochs} épocas sigue fallando {wrong} de los 4.
      - say: {en: No line can do it, es: Ninguna recta sirve}
        holds: {separable: "no"}
      - say: {en: It started from bad weights, es: Empezó con malos pesos}
        with: {w0: -0.5, w1: 1, w2: 1, epochs: 1000}
        holds: {wrong: 0}
        reply:
          en: >-
            Started with three patterns right, and given {epochs} epochs, it ends with {wrong}
            wrong.
          es: >-
            Aunque empiece acertando tres patrones, tras {epochs} épocas termina con {wrong}
            fallos.
    show: boundary
    hints:
      - en: Forget the rule, and look at the four points. Where would you draw the boundary?
        es: Olvida la regla y mira los cuatro puntos. ¿Por dónde trazarías la frontera?
      - en: The 1s are on one diagonal, and the 0s on the other.
        es: Los unos están en una diagonal y los ceros en la otra.
    then:
      en: >-
        For (1, 0) and (0, 1) you need w0 + w1 ≥ 0 and w0 + w2 ≥ 0, which add up to 2·w0 + w1 + w2
        ≥ 0. For (0, 0) and (1, 1) you need w0 < 0 and w0 + w1 + w2 < 0, which make that same sum
        < 0. Patterns that a line can part are called separable, and one neuron learns no others.
      es: >-
        Con (1, 0) y (0, 1) hace falta w0 + w1 ≥ 0 y w0 + w2 ≥ 0, que sumadas dan 2·w0 + w1 + w2 ≥
        0. Con (0, 0) y (1, 1), w0 < 0 y w0 + w1 + w2 < 0, que dan esa misma suma < 0. Los
        patrones que una recta puede dividir son linealmente separables; una neurona no aprende
        otros.
    word: separable

  - name: wire
    say:
      en: >-
        One line is not enough, so use two. Neuron h1 does OR, and h2 does AND. A third, y1, takes
        their outputs as its inputs, and has a bias of -0.5. Set its two weights so that it gives
        XOR.
      es: >-
        Una recta no basta, así que usa dos. La neurona h1 hace un OR y h2 un AND. Una tercera,
        y1, toma sus salidas como entradas y tiene un sesgo de -0.5. Ajusta sus dos pesos para que
        dé XOR.
    scenario: wired-xor
    given: {y1.w1: 0, y1.w2: 0}
    captions:
      y1.w1: {en: weight for h1, es: peso de h1}
      y1.w2: {en: weight for h2, es: peso de h2}
      net: {en: net, es: neta}
      output: {en: y1, es: y1}
    set:
      y1.w1: {from: -3, to: 3, by: 0.5}
      y1.w2: {from: -3, to: 3, by: 0.5}
    goal: {wrong: 0}
    show: [answers, boundary]
    hints:
      - en: In words, XOR is “OR, but not AND”.
        es: Dicho con palabras, XOR es «OR, pero no AND».
      - en: You made “x1, but not x2” in chapter 2, with weights of 1 and -1.
        es: En el capítulo 2 hiciste «x1, pero no x2», con los pesos 1 y -1.
    then:
      en: >-
        The 1s lie in the band between two lines. From outside, only the inputs and y1 are seen,
        so h1 and h2 are called a hidden layer. Neurons that are joined like this make a network.
      es: >-
        Los unos quedan en la franja entre dos rectas. Desde fuera solo se ven las entradas e y1;
        por eso h1 y h2 forman una capa oculta. Las neuronas unidas así forman una red.
    word: hidden

  - name: another
    say:
      en: >-
        There is more than one way. Here y1 does OR of the hidden layer, and h1 already picks out
        the pattern (1, 0). Give h2 the weights that finish the job. Its bias is -0.5.
      es: >-
        Hay más de una manera. Aquí y1 hace el OR de la capa oculta, y h1 ya reconoce el patrón
        (1, 0). Dale a h2 los pesos que completan el trabajo. Su sesgo es -0.5.
    scenario: wired-xor
    given: {h1.w2: -1, h2.w0: -0.5, h2.w1: 0, h2.w2: 0, y1.w2: 1}
    captions:
      h2.w1: {en: h2's weight for x1, es: peso de x1 en h2}
      h2.w2: {en: h2's weight for x2, es: peso de x2 en h2}
      output: {en: y1, es: y1}
    set:
      h2.w1: {from: -3, to: 3, by: 0.5}
      h2.w2: {from: -3, to: 3, by: 0.5}
    goal: {wrong: 0}
    show: [answers, boundary]
    hints:
      - en: >-
          Which pattern still needs a neuron to pick it out? h2 must give 1 for it, but not for
          (1, 1).
        es: >-
          ¿A qué patrón le falta una neurona que lo reconozca? h2 debe dar 1 con él, pero no con
          (1, 1).
      - en: h2 should be “x2, but not x1”.
        es: h2 tiene que ser «x2, pero no x1».
    then:
      en: >-
        Each hidden neuron spots one feature, and y1 combines them. But nobody gives the hidden
        layer any targets, so it has no error, and the perceptron's rule cannot train it. That
        takes three more chapters.
      es: >-
        Cada neurona oculta detecta un rasgo e y1 los combina. Pero nadie le da salidas deseadas a
        la capa oculta: no tiene error, y la regla del perceptrón no puede entrenarla. Para eso
        hacen falta tres capítulos más.

  - name: afresh
    say:
      en: >-
        A network that you have not seen. Each row has one neuron's bias and weights: h1 and h2
        take x1 and x2, and y1 takes their outputs. For the pattern ({x1}, {x2}), what is y1's
        net?
      es: >-
        Una red que no has visto. Cada fila tiene el sesgo y los pesos de una neurona: h1 y h2
        reciben x1 y x2, e y1 recibe sus salidas. Con el patrón ({x1}, {x2}), ¿cuánto vale la neta
        de y1?
    scenario: wired-xor
    given:
      x1: [2, 3]
      x2: [0, 1]
      h1.w0: [-1, 0.5]
      h1.w1: [3, 4]
      h2.w0: [-4, -5]
      h2.w2: [1, 4.5]
      y1.w0: [-1, 2]
      y1.w1: [2, 3, 4.5]
      y1.w2: [-5, -7]
    predict: y1.net
    show: weight-table
    hints:
      - en: Take h1 and h2 first. Work out each one's net, and from it an output of 0 or 1.
        es: Empieza por h1 y h2. Calcula la neta de cada una y, con ella, una salida de 0 o 1.
      - en: >-
          h1's net is {h1.net}, so it gives {h1.output}. h2's is {h2.net}, so it gives
          {h2.output}. Those are y1's inputs.
        es: >-
          La neta de h1 es {h1.net}, así que da {h1.output}. La de h2 es {h2.net}, así que da
          {h2.output}. Esas son las entradas de y1.
    replies:
      - if: {answer: "{y1.w0} + {y1.w1}*{h1.net} + {y1.w2}*{h2.net}"}
        say:
          en: You gave y1 the hidden neurons' nets. It gets their outputs, which are 0 or 1.
          es: >-
            Le diste a y1 las netas de las neuronas ocultas. Lo que recibe son sus salidas, que
            valen 0 o 1.
      - if: {answer: "{y1.w0} + {y1.w1}*{x1} + {y1.w2}*{x2}"}
        say:
          en: You gave y1 the pattern itself. It sees only the outputs of h1 and h2.
          es: Le diste a y1 el propio patrón. Solo ve las salidas de h1 y h2.
    then:
      en: >-
        {y1.w0} + {y1.w1}·{h1.output} + {y1.w2}·{h2.output} = {y1.net}. Any network answers in
        this way, one layer after another.
      es: >-
        {y1.w0} + {y1.w1}·{h1.output} + {y1.w2}·{h2.output} = {y1.net}. Todas las redes responden
        así, una capa tras otra.

opens: xor
closing:
  en: >-
    Watch the perceptron fail at XOR: on the training screen, f runs to the end and w gives the
    proof. Esc comes back here.
  es: >-
    Mira cómo fracasa el perceptrón con XOR: en la pantalla de entrenamiento, f va al final y w da
    la demostración. Con esc vuelves aquí.
