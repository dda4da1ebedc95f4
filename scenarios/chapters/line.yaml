title: {en: The line, es: La recta}
description:
  en: >-
    With two inputs, all that a neuron does can be drawn: it cuts the page in two with a straight
    line.
  es: >-
    Con dos entradas se puede dibujar todo lo que hace una neurona: parte la hoja en dos con una
    recta.
scenario:
  rule: fixed
  weights: {w0: -0.5, w1: 1, w2: 1}
  patterns:
    - {inputs: [0, 0], target: 0}
    - {inputs: [0, 1], target: 1}
    - {inputs: [1, 0], target: 1}
    - {inputs: [1, 1], target: 1}
tasks:
  - name: points
    say:
      en: >-
        With two inputs, each case is a point: x1 goes across, and x2 up. This neuron does OR: it
        gives 1 if either input is 1, and all over the shaded side of the line. Change the inputs
        to move the brackets to the one case whose output is 0.
      es: >-
        Con dos entradas, cada caso es un punto: x1 va en horizontal y x2 en vertical. Esta
        neurona hace un OR: da 1 si alguna entrada vale 1, y en todo el lado sombreado de la
        recta. Cambia las entradas para llevar los corchetes al único caso cuya salida es 0.
    given: {x1: 1, x2: 1}
    set: {x1: [0, 1], x2: [0, 1]}
    goal: {output: 0}
    watch: output
    show: boundary
    hints:
      - en: The neuron answers 0 only where there is no shading.
        es: La neurona responde 0 solo donde no hay sombreado.
      - en: Only the bottom left corner is outside it. There, both inputs are 0.
        es: Solo queda fuera la esquina de abajo a la izquierda. Allí las dos entradas valen 0.
    replies:
      - say:
          en: ({x1}, {x2}) is on the shaded side, where the output is 1.
          es: ({x1}, {x2}) está en el lado sombreado, donde la salida es 1.
    then:
      en: >-
        Each case, such as (0, 0), is called a pattern. The chart's marks show what each pattern
        should get, and the shading shows where the neuron really gives 1.
      es: >-
        Cada caso, como (0, 0), se llama patrón. Las marcas de la gráfica indican qué debería dar
        cada patrón, y el sombreado, dónde da 1 de verdad la neurona.
    word: pattern

  - name: and
    say:
      en: >-
        At the beach, “the net is 3 or more” was the same as “the net minus 3 is 0 or more”. That
        extra number is w0. Here net = w0 + 1·x1 + 1·x2, and 0 or more gives 1. With w0 alone,
        turn this OR into AND, which gives 1 only if both inputs are 1.
      es: >-
        En la playa, «la neta es 3 o más» equivalía a «la neta menos 3 es 0 o más». Ese número
        añadido es w0. Aquí neta = w0 + 1·x1 + 1·x2, y con 0 o más la salida es 1. Solo con w0,
        convierte este OR en un AND, que da 1 solo si las dos entradas valen 1.
    scenario:
      patterns:
        - {inputs: [0, 0], target: 0}
        - {inputs: [0, 1], target: 0}
        - {inputs: [1, 0], target: 0}
        - {inputs: [1, 1], target: 1}
    set:
      w0: {from: -3, to: 1, by: 0.25}
    goal: {wrong: 0}
    show: [answers, boundary]
    hints:
      - en: AND is harder to please than OR. Which way must w0 go, to make every net smaller?
        es: AND es más exigente que OR. ¿Hacia dónde debe ir w0 para que todas las netas bajen?
      - en: One input adds 1, and both add 2. So w0 must take away more than 1, but no more than 2.
        es: Una entrada suma 1 y las dos suman 2. Así que w0 debe restar más de 1, pero no más de 2.
    replies:
      - if: {w0: -1}
        say:
          en: (0, 1) and (1, 0) now have a net of exactly 0, which still gives 1.
          es: Ahora (0, 1) y (1, 0) tienen una neta de justo 0, que todavía da 1.
      - if: {w0: "< -2"}
        say:
          en: >-
            Too far: now even (1, 1) has a net of {miss.net}, and nothing gives 1.
          es: >-
            Te pasaste: ahora hasta (1, 1) tiene una neta de {miss.net}, y nada da 1.
    then:
      en: >-
        w0 slid the line without turning it. It is called the bias: it says how readily the neuron
        answers 1. Think of it as the weight of an extra input that is always 1.
      es: >-
        w0 desplazó la recta sin girarla. Se llama sesgo: dice lo fácil que es que la neurona
        responda 1. Piensa en él como el peso de una entrada más, que siempre vale 1.
    word: bias

  - name: tilt
    say:
      en: >-
        The other two weights turn the line. Use them to make a neuron that gives 1 only for (1,
        0): “x1, but not x2”. The arrow points to the side that gives 1.
      es: >-
        Los otros dos pesos hacen girar la recta. Úsalos para que la neurona dé 1 solo con (1, 0):
        «x1, pero no x2». La flecha apunta al lado que da 1.
    scenario:
      patterns:
        - {inputs: [0, 0], target: 0}
        - {inputs: [0, 1], target: 0}
        - {inputs: [1, 0], target: 1}
        - {inputs: [1, 1], target: 0}
    set:
      w1: {from: -3, to: 3, by: 0.5}
      w2: {from: -3, to: 3, by: 0.5}
    goal: {wrong: 0}
    show: [answers, boundary]
    hints:
      - en: >-
          Remember the exam: x2 is a reason against.
        es: >-
          Acuérdate del examen: x2 es una razón en contra.
      - en: Leave w1 at 1, and lower w2 until the net of (1, 1) is below 0.
        es: Deja w1 en 1 y baja w2 hasta que la neta de (1, 1) quede por debajo de 0.
    then:
      en: >-
        The arrow is the pair (w1, w2) = ({w1}, {w2}), and the line is always at right angles to
        it. Turn one, and you turn the other.
      es: >-
        La flecha es el par (w1, w2) = ({w1}, {w2}), y la recta siempre es perpendicular a ella.
        Si gira una, gira la otra.

  - name: zero
    say:
      en: >-
        What is special about the line itself? Here net = {w0} + {w1}·x1 + {w2}·x2. Move the
        brackets to any point where the net is exactly 0.
      es: >-
        ¿Qué tiene de especial la propia recta? Aquí neta = {w0} + {w1}·x1 + {w2}·x2. Lleva los
        corchetes a cualquier punto en el que la neta valga justo 0.
    scenario:
      weights: {w0: -4, w1: 1, w2: 2}
      patterns:
        - {inputs: [0, 0], target: 0}
        - {inputs: [0, 3], target: 1}
        - {inputs: [3, 0], target: 0}
        - {inputs: [3, 3], target: 1}
    given: {x1: 3, x2: 3}
    set:
      x1: {from: 0, to: 3, by: 0.5}
      x2: {from: 0, to: 3, by: 0.5}
    goal: {net: 0}
    watch: [net, output]
    show: boundary
    hints:
      - en: Watch the net as you move towards the line.
        es: Observa la neta mientras te acercas a la recta.
      - en: With x1 at 3, the net is -1 + 2·x2. For which x2 is that 0?
        es: Con x1 en 3, la neta es -1 + 2·x2. ¿Con qué x2 vale 0?
    replies:
      - if: {net: "> 0"}
        say:
          en: >-
            At ({x1}, {x2}) the net is {net}: you are on the side that gives 1.
          es: >-
            En ({x1}, {x2}) la neta vale {net}: estás en el lado que da 1.
      - say:
          en: >-
            At ({x1}, {x2}) the net is {net}: you have crossed to the side that gives 0.
          es: >-
            En ({x1}, {x2}) la neta vale {net}: cruzaste al lado que da 0.
    then:
      en: >-
        You are on the line: it is just the points where the net is 0. The net is positive on one
        side and negative on the other, so the output changes here. It is called the boundary.
      es: >-
        Estás sobre la recta: son justo los puntos donde la neta vale 0. A un lado es positiva y
        al otro negativa, así que aquí cambia la salida. Se llama frontera de decisión.
    word: boundary

  - name: cloud
    say:
      en: >-
        Now use all three weights. These eight patterns are fruits, by size (x1) and by hardness
        (x2), and the ripe ones should give 1. Place the boundary so that no ! is left.
      es: >-
        Ahora usa los tres pesos. Estos ocho patrones son frutas, según su tamaño (x1) y su dureza
        (x2), y las maduras deben dar 1. Coloca la frontera de modo que no quede ningún !.
    scenario:
      weights: {w0: -3, w1: 1, w2: 1}
      patterns:
        - {inputs: [1, 0], target: 1}
        - {inputs: [2, 1], target: 1}
        - {inputs: [4, 1], target: 1}
        - {inputs: [4, 3], target: 1}
        - {inputs: [0, 2], target: 0}
        - {inputs: [1, 3], target: 0}
        - {inputs: [0, 4], target: 0}
        - {inputs: [2, 4], target: 0}
    set:
      w0: {from: -6, to: 6, by: 0.5}
      w1: {from: -3, to: 3, by: 0.5}
      w2: {from: -3, to: 3, by: 0.5}
    goal: {wrong: 0}
    watch: wrong
    show: boundary
    hints:
      - en: >-
          Turn the line first, until the arrow points towards the 1s: right, and down. Then slide
          it with the bias.
        es: >-
          Gira primero la recta, hasta que la flecha apunte hacia los unos: a la derecha y hacia
          abajo. Después desplázala con el sesgo.
      - en: Try w1 = 1 and w2 = -1, and then raise w0.
        es: Prueba con w1 = 1 y w2 = -1, y después sube w0.
    then:
      en: >-
        It took some fiddling, with only three weights. A neuron that looks at a photograph has
        thousands. It will have to find them by itself.
      es: >-
        Costó un poco, y solo eran tres pesos. Una neurona que mira una fotografía tiene miles.
        Tendrá que encontrarlos ella sola.

  - name: afresh
    say:
      en: >-
        New numbers, and no chart. A neuron has net = {w0} + {w1}·x1 + {w2}·x2. A pattern with x1
        = {x1} lies exactly on its boundary. What is that pattern's x2?
      es: >-
        Números nuevos, y sin gráfica. Una neurona tiene neta = {w0} + {w1}·x1 + {w2}·x2. Un
        patrón con x1 = {x1} está justo en su frontera. ¿Cuánto vale su x2?
    given: {w0: [-7, -9, -11], w1: [3, -1, -3], w2: [2, 4, -2], x1: [1, 2], x2: 0}
    predict: x2
    goal: {net: 0}
    hints:
      - en: On the boundary the net is 0. Put in x1, and solve for x2.
        es: En la frontera la neta vale 0. Sustituye x1 y despeja x2.
      - en: The first two terms make {net}. So {w2}·x2 has to cancel that.
        es: Los dos primeros términos suman {net}. Así que {w2}·x2 tiene que anular eso.
    replies:
      - say:
          en: >-
            With that x2, the net is {w0} + {w1}·{x1} + {w2}·{x2} = {net}. On the boundary it is
            0.
          es: Con ese x2, la neta es {w0} + {w1}·{x1} + {w2}·{x2} = {net}. En la frontera vale 0.
    then:
      en: >-
        {w0} + {w1}·{x1} + {w2}·{x2} = 0. Find two such points, and you can draw any neuron's
        boundary by hand.
      es: >-
        {w0} + {w1}·{x1} + {w2}·{x2} = 0. Con dos puntos así puedes dibujar a mano la frontera de
        cualquier neurona.

opens: nand
closing:
  en: >-
    NAND is the opposite of AND. On the training screen, press b and set its three weights
    yourself. Esc comes back here.
  es: >-
    NAND es lo contrario de AND. En la pantalla de entrenamiento, pulsa b y pon tú sus tres pesos.
    Con esc vuelves aquí.
