title: {en: Weighing evidence, es: Sopesar los datos}
description:
  en: >-
    A little machine decides whether to go to the beach. Everything else in the course is built
    from it.
  es: Una maquinita decide si ir a la playa. Todo lo demás en el curso se construye con ella.
scenario:
  rule: fixed
  bias: none
  threshold: 3
  classes: [0, 1]
  weights: {w1: 2, w2: 2, w3: -3}
  patterns: [{inputs: [0, 0, 1], target: 0}]
captions:
  x1: {en: sunny, es: hace sol}
  x2: {en: friends going, es: van amigos}
  x3: {en: exam tomorrow, es: mañana examen}
  0: {en: stay in, es: me quedo}
  1: {en: go, es: voy}
tasks:
  - name: facts
    say:
      en: >-
        Shall I go to the beach? This machine decides from three facts, each 1 for yes or 0 for
        no. Change the facts until it says “go”: the up and down arrows pick one, left and right
        change it, and enter checks.
      es: >-
        ¿Voy a la playa? Esta máquina lo decide con tres datos, que valen 1 (sí) o 0 (no).
        Cámbialos hasta que diga «voy»: las flechas arriba y abajo eligen uno, izquierda y derecha
        lo cambian, e intro comprueba.
    set: {x1: [0, 1], x2: [0, 1], x3: [0, 1]}
    goal: {output: 1}
    show: neuron
    hints:
      - en: Watch the number in the box as you change a fact. It has to reach 3.
        es: Mira el número de la caja al cambiar un dato. Tiene que llegar a 3.
      - en: It takes both the sun and the friends, and no exam.
        es: Hacen falta el sol y los amigos, y que no haya examen.
    replies:
      - if: {x3: 1}
        say:
          en: The exam takes 3 off the sum, which is now {net}. It has to reach 3.
          es: El examen le resta 3 a la suma, que ahora vale {net}. Tiene que llegar a 3.
      - say:
          en: The exam is gone, but the sum is only {net}. Each good reason adds 2.
          es: Ya no hay examen, pero la suma solo vale {net}. Cada buena razón añade 2.
    then:
      en: >-
        Sun and friends add 2 each, and 4 is enough. The machine knows nothing but these three
        numbers. Each fact that goes in is called an input.
      es: >-
        El sol y los amigos suman 2 cada uno, y con 4 basta. La máquina no sabe nada más que esos
        tres números. Cada dato que recibe se llama entrada.
    word: input

  - name: sun
    say:
      en: >-
        Today it is sunny, but nobody else is going. You cannot change that. Suppose that you love
        the sun, though: change how much it counts, so that the machine says “go”.
      es: >-
        Hoy hace sol, pero no va nadie más. Eso no lo puedes cambiar. Pero supón que te encanta el
        sol: cambia cuánto cuenta, para que la máquina diga «voy».
    given: {x1: 1, x2: 0, x3: 0, w1: 1}
    set:
      w1: {from: -4, to: 6}
      w2: {from: -4, to: 6}
    goal: {output: 1}
    show: neuron
    hints:
      - en: Each input is multiplied by the number beside it. What is any number times 0?
        es: >-
          Cada entrada se multiplica por el número que tiene al lado. ¿Cuánto da cualquier número
          por 0?
      - en: Only the sun's input is 1, so raise the sun's number to 3.
        es: Solo la entrada del sol vale 1, así que sube a 3 el número del sol.
    replies:
      - if: {w1: "{start.w1}"}
        say:
          en: >-
            The friends now count {w2}, but their input is 0, and {w2}·0 is 0. The sum has not
            moved.
          es: >-
            Ahora los amigos cuentan {w2}, pero su entrada es 0, y {w2}·0 es 0. La suma no se
            movió.
      - say:
          en: The sun now counts {w1}, so the sum is {net}. It has to reach 3.
          es: Ahora el sol cuenta {w1}, así que la suma vale {net}. Tiene que llegar a 3.
    then:
      en: >-
        The facts are the same, and the decision has changed. The number that multiplies an input
        is its weight: it says how much that input matters.
      es: >-
        Los datos son los mismos y la decisión cambió. El número que multiplica a una entrada es
        su peso: dice cuánto importa esa entrada.
    word: weight

  - name: sum
    say:
      en: >-
        Now you be the machine. It is sunny, nobody is going, and there is an exam tomorrow. What
        number goes in the box? Type it, and press enter.
      es: >-
        Ahora la máquina eres tú. Hace sol, no va nadie y mañana hay examen. ¿Qué número va en la
        caja? Escríbelo y pulsa intro.
    given: {x1: 1, x2: 0, x3: 1, w1: 5, w2: 2, w3: -4}
    predict: net
    show: neuron
    hints:
      - en: Multiply each input by its weight, and then add the three results.
        es: Multiplica cada entrada por su peso y después suma los tres resultados.
      - en: Work out {w1}·{x1} + {w2}·{x2} + {w3}·{x3}. You may type a sum, with * for times.
        es: >-
          Calcula {w1}·{x1} + {w2}·{x2} + {w3}·{x3}. Puedes escribir la cuenta, con * para
          multiplicar.
    replies: &slips
      - if: {answer: "{w1} + {w2} + {w3}"}
        say:
          en: That is the three weights added up. Multiply each by its input first.
          es: Eso es la suma de los tres pesos. Multiplica antes cada uno por su entrada.
      - if: {answer: "{x1} + {x2} + {x3}"}
        say:
          en: That is the three inputs added up. Multiply each by its weight first.
          es: Eso es la suma de las tres entradas. Multiplica antes cada una por su peso.
      - if: {answer: "{net} - 2*{w3}*{x3}"}
        say:
          en: >-
            The exam's weight is {w3}, which is negative: it takes away from the sum.
          es: >-
            El peso del examen es {w3}, que es negativo: resta en vez de sumar.
    then:
      en: >-
        {w1}·{x1} + {w2}·{x2} + {w3}·{x3} = {net}. This sum of inputs times weights is called the
        net, like what is left of your pay when everything has been added and taken off.
      es: >-
        {w1}·{x1} + {w2}·{x2} + {w3}·{x3} = {net}. Esta suma de entradas por pesos se llama
        entrada neta, o solo neta: como el sueldo neto, es lo que queda tras sumar y restar todo.
    word: net

  - name: exam
    say:
      en: >-
        Sun, friends, and an exam tomorrow. The machine says “go”, and you would fail. Change the
        exam's weight until you stay in.
      es: >-
        Sol, amigos y examen mañana. La máquina dice «voy», y el examen te saldría mal. Cambia el
        peso del examen hasta que te quedes en casa.
    given: {x1: 1, x2: 1, x3: 1, w1: 3, w2: 2, w3: 1}
    set:
      w3: {from: -6, to: 4}
    goal: {output: 0}
    show: neuron
    hints:
      - en: A weight can go below 0. Then its input counts against going.
        es: Un peso puede bajar de 0. Entonces su entrada cuenta en contra de ir.
      - en: Sun and friends make 5. The exam has to take off more than 2.
        es: El sol y los amigos suman 5. El examen tiene que restar más de 2.
    replies:
      - if: {net: 3}
        say:
          en: The net is exactly 3, and “3 or more” includes 3. One more.
          es: La neta vale justo 3, y «3 o más» incluye el 3. Falta un poco.
      - if: {w3: ">= 0"}
        say:
          en: With a weight of {w3}, the exam is no reason against going. The net is {net}.
          es: Con un peso de {w3}, el examen no cuenta en contra. La neta vale {net}.
      - say:
          en: The exam now counts against going, but the net is still {net}.
          es: El examen ya cuenta en contra, pero la neta todavía vale {net}.
    then:
      en: >-
        A negative weight is a reason against. Notice that the net changed at each press, while
        the answer jumped just once, from 1 to 0. That answer is the output.
      es: >-
        Un peso negativo es una razón en contra. Fíjate: la neta cambió con cada pulsación, pero
        la respuesta saltó una sola vez, de 1 a 0. Esa respuesta es la salida.
    word: output

  - name: week
    say:
      en: >-
        One set of weights has to serve for every day. Here are five days, and ! marks those that
        come out wrong. You want to go if there is sun or there are friends, but never before an
        exam. The net must still reach 3.
      es: >-
        Los mismos pesos tienen que servir todos los días. Aquí hay cinco, y ! marca los que salen
        mal. Quieres ir si hace sol o si van amigos, pero nunca antes de un examen. La neta sigue
        teniendo que llegar a 3.
    scenario:
      weights: {w1: 2, w2: 2, w3: -2}
      patterns:
        - {inputs: [1, 0, 0], target: 1}
        - {inputs: [0, 1, 0], target: 1}
        - {inputs: [0, 0, 0], target: 0}
        - {inputs: [1, 0, 1], target: 0}
        - {inputs: [1, 1, 1], target: 0}
    captions:
      w1:
        en: w1, for x1 (sunny)
        es: w1, para x1 (hace sol)
      w2:
        en: w2, for x2 (friends going)
        es: w2, para x2 (van amigos)
      w3:
        en: w3, for x3 (exam tomorrow)
        es: w3, para x3 (mañana examen)
    set:
      w1: {from: -10, to: 6}
      w2: {from: -10, to: 6}
      w3: {from: -10, to: 6}
    goal: {wrong: 0}
    show: answers
    hints:
      - en: Start with the first two days. On each, one weight has to reach 3 by itself.
        es: Empieza por los dos primeros días. En cada uno, un solo peso tiene que llegar a 3.
      - en: >-
          With w1 and w2 at 3, the last day adds up to 6 before the exam. w3 must bring that below
          3.
        es: >-
          Con w1 y w2 en 3, el último día suma 6 sin contar el examen. w3 tiene que dejarlo por
          debajo de 3.
    then:
      en: >-
        Three weights now hold your whole policy. A machine that weighs its inputs and gives an
        output is called a neuron, after the brain's cells, which fire when they are pushed
        enough.
      es: >-
        Tres pesos guardan ya todo tu criterio. Una máquina que pondera sus entradas y da una
        salida se llama neurona, por las células del cerebro, que se disparan cuando el estímulo
        es suficiente.
    word: neuron

  - name: afresh
    say:
      en: >-
        A last one, on new numbers. Inputs need not be 0 or 1: here they are hours of sun, friends
        going, and exams this week. What is this neuron's net?
      es: >-
        La última, con números nuevos. Las entradas no tienen por qué ser 0 o 1: aquí son horas de
        sol, amigos que van y exámenes de la semana. ¿Cuánto vale la neta de esta neurona?
    given: {x1: [3, 5, 7], x2: [3, 4, 5], x3: [2, 3], w1: [0.5, 1.5], w2: [2, 3], w3: [-4, -5]}
    captions:
      x1: {en: hours of sun, es: horas de sol}
      x2: {en: friends, es: amigos}
      x3: {en: exams, es: exámenes}
    predict: net
    show: neuron
    hints:
      - en: >-
          It works as before: each input times its weight, all added up.
        es: >-
          Funciona igual que antes: cada entrada por su peso, y todo sumado.
      - en: Work out {w1}·{x1} + {w2}·{x2} + {w3}·{x3}.
        es: Calcula {w1}·{x1} + {w2}·{x2} + {w3}·{x3}.
    replies: *slips
    then:
      en: >-
        The net is {net}, so the output is {output}. That is all that any neuron does, even in the
        largest programs.
      es: >-
        La neta vale {net}, así que la salida es {output}. Eso es todo lo que hace una neurona,
        incluso en los programas más grandes.

opens: beach.yaml
closing:
  en: >-
    The training screen writes out every sum. There, space takes your neuron through the five
    days, one at a time, and esc comes back here.
  es: >-
    La pantalla de entrenamiento escribe todas las cuentas. Allí, espacio lleva tu neurona por los
    cinco días, uno a uno, y con esc vuelves aquí.
