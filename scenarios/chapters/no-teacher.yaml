title: {en: No teacher, es: Sin maestro}
description:
  en: >-
    Most data comes with no right answers. Neurons that vie for the patterns can still find its
    shape.
  es: >-
    Casi ningún dato viene con su respuesta correcta. Unas neuronas que se disputan los patrones
    pueden, aun así, descubrir su forma.
scenario:
  rule: competitive
  rate: 0.5
  decimals: 2
  weights:
    y1: {w1: 9, w2: 3}
    y2: {w1: 11, w2: 6}
    y3: {w1: 13, w2: 1}
  patterns:
    - {inputs: [2, 6]}
    - {inputs: [14, 4]}
    - {inputs: [6, 2]}
    - {inputs: [0, 5]}
    - {inputs: [16, 5]}
    - {inputs: [4, 1]}
    - {inputs: [4, 5]}
    - {inputs: [14, 6]}
    - {inputs: [8, 1]}
    - {inputs: [2, 4]}
    - {inputs: [12, 5]}
    - {inputs: [6, 0]}
tasks:
  - name: winner
    say:
      en: >-
        These patterns have no targets. A neuron's weights no longer multiply: they say where it
        stands, with y1 at ({y1.w1}, {y1.w2}), y2 at ({y2.w1}, {y2.w2}) and y3 at ({y3.w1},
        {y3.w2}). Which is nearest to the pattern ({x1}, {x2})? By Pythagoras, a squared distance
        is across² + up².
      es: >-
        Estos patrones no tienen salida deseada. Los pesos de una neurona ya no multiplican: dicen
        dónde está, con y1 en ({y1.w1}, {y1.w2}), y2 en ({y2.w1}, {y2.w2}) e y3 en ({y3.w1},
        {y3.w2}). ¿Cuál está más cerca del patrón ({x1}, {x2})? Por Pitágoras, la distancia al
        cuadrado es ancho² + alto².
    given: &pattern {x1: 14, x2: 4}
    choose:
      - say: y1
        holds: {winner: y1}
        reply:
          en: >-
            y1 is 5 across and 1 down from it. Its squared distance is 25 + 1 = {y1.net}, and
            another's is less.
          es: >-
            y1 está a 5 en horizontal y 1 en vertical. Su distancia al cuadrado es 25 + 1 =
            {y1.net}, y hay otra menor.
      - say: y2
        holds: {winner: y2}
        reply:
          en: >-
            y2 is 3 across and 2 up from it. Its squared distance is 9 + 4 = {y2.net}, and
            another's is less.
          es: >-
            y2 está a 3 en horizontal y 2 en vertical. Su distancia al cuadrado es 9 + 4 =
            {y2.net}, y hay otra menor.
      - say: y3
        holds: {winner: y3}
    show: points
    hints:
      - en: For each neuron, square the gap in x1 and the gap in x2, and add them.
        es: >-
          Para cada neurona, eleva al cuadrado la diferencia en x1 y la diferencia en x2, y
          súmalas.
      - en: For y2 that is 3² + 2² = {y2.net}. Can another beat it?
        es: Para y2 eso es 3² + 2² = {y2.net}. ¿Hay otra que lo mejore?
    then:
      en: >-
        y3's squared distance is only {y3.net}, so it wins this pattern, and it alone will learn
        from it. This is learning by competition. The lines now mark off the ground that each
        neuron would win.
      es: >-
        La distancia al cuadrado de y3 es solo {y3.net}: gana este patrón y es la única que
        aprenderá de él. Es el aprendizaje por competición. Las líneas delimitan ahora el terreno
        que ganaría cada neurona.
    word: competition

  - name: move
    say:
      en: >-
        The winner learns by moving towards the pattern, and the rate says what share of the way.
        y3 is at ({y3.w1}, {y3.w2}), the pattern is at ({x1}, {x2}), and the rate is {rate}. What
        is y3's second weight after the move?
      es: >-
        La ganadora aprende acercándose al patrón, y la tasa dice qué parte del camino recorre. y3
        está en ({y3.w1}, {y3.w2}), el patrón en ({x1}, {x2}) y la tasa es {rate}. ¿Cuánto vale el
        segundo peso de y3 tras moverse?
    given: *pattern
    with: {steps: 1}
    predict: y3.w2
    captions:
      answer: {en: new w2, es: nuevo w2}
    show: clusters
    hints:
      - en: It has to go half of the way from {y3.w2} to {x2}.
        es: Tiene que recorrer la mitad del camino de {y3.w2} a {x2}.
      - en: Work out {y3.w2} + {rate}·({x2} - {y3.w2}).
        es: Calcula {y3.w2} + {rate}·({x2} - {y3.w2}).
    replies:
      - if: {answer: "{y3.w2} - {start.y3.w2}"}
        say:
          en: That is how far it moves. Add it to where it was.
          es: Eso es lo que se mueve. Súmaselo a donde estaba.
      - if: {answer: "{start.x2}"}
        say:
          en: That is the whole way. With a rate of {rate} it goes only half.
          es: Eso es el camino entero. Con una tasa de {rate} recorre solo la mitad.
      - if: {answer: "{start.y3.w2} + {rate}*{start.x2}"}
        say:
          en: You added half of the input. Add half of the gap between the input and the weight.
          es: >-
            Sumaste la mitad de la entrada. Suma la mitad de la diferencia entre la entrada y el
            peso.
      - if: {answer: "{y3.w1}"}
        say:
          en: That is its first weight, for x1. Now do the same for x2.
          es: Ese es su primer peso, el de x1. Haz lo mismo con x2.
    then:
      en: >-
        New weight = weight + rate·(input - weight). There is no target in it, and no error: the
        winner just grows more like what it wins.
      es: >-
        Peso nuevo = peso + tasa·(entrada - peso). No hay salida deseada ni error: la ganadora
        solo se va pareciendo a lo que gana.

  - name: place
    say:
      en: >-
        Where do the neurons end up? Here the loss is each pattern's squared distance from its
        winner, averaged. y1 and y2 have settled. Move y3 to where the loss is under 2.6.
      es: >-
        ¿Dónde acaban las neuronas? Aquí la pérdida es el promedio de la distancia al cuadrado
        entre cada patrón y su ganadora. y1 e y2 ya se asentaron. Lleva y3 adonde la pérdida baje
        de 2.6.
    given: {y1.w1: 2, y1.w2: 5, y2.w1: 14, y2.w2: 5, y3.w1: 9, y3.w2: 5}
    captions:
      y3.w1:
        en: y3, across
        es: y3, en horizontal
      y3.w2:
        en: y3, up
        es: y3, en vertical
    set:
      y3.w1: {from: 0, to: 16}
      y3.w2: {from: 0, to: 6}
    goal: {loss: "< 2.6"}
    watch: loss
    show: clusters
    hints:
      - en: Which patterns have no neuron near them?
        es: ¿Qué patrones no tienen ninguna neurona cerca?
      - {en: Go to the middle of the four at the bottom., es: Ve al centro de los cuatro de abajo.}
    replies:
      - say:
          en: >-
            With y3 at ({y3.w1}, {y3.w2}) the loss is {loss}. Some patterns are still far from
            their winner.
          es: >-
            Con y3 en ({y3.w1}, {y3.w2}) la pérdida es {loss}. Aún hay patrones lejos de su
            ganadora.
    then:
      en: >-
        Each neuron now sits in the middle of a bunch of patterns, called a cluster. Competition
        tends to the same places by itself, though nobody says which patterns belong together.
      es: >-
        Cada neurona está ahora en el centro de un conjunto de patrones parecidos: un grupo, o
        clúster. La competición tiende sola a esos lugares, sin que nadie diga qué patrones van
        juntos.
    word: cluster

  - name: unfold
    say:
      en: >-
        Now twelve neurons are tied in a mesh of 3 by 4, which starts crumpled. The winner can
        pull its neighbours along: at first those up to “radius” links away, and later fewer. Find
        a radius with which it spreads out with no crossings.
      es: >-
        Ahora hay doce neuronas atadas en una malla de 3 por 4, que empieza arrugada. La ganadora
        puede arrastrar a sus vecinas: al principio, hasta tantos eslabones como indique el
        «radio», y luego menos. Busca un radio con el que se extienda sin cruces.
    scenario:
      neurons: [3, 4]
      radius_decay: 0.9
      max_epochs: 12
      rate: 0.2
      weights:
        y1: {w1: 8, w2: 3}
        y2: {w1: 5, w2: 1}
        y3: {w1: 11, w2: 4.5}
        y4: {w1: 6, w2: 5}
        y5: {w1: 10, w2: 1}
        y6: {w1: 5, w2: 3.5}
        y7: {w1: 11, w2: 2.5}
        y8: {w1: 8.5, w2: 5}
        y9: {w1: 7, w2: 1.5}
        y10: {w1: 9.5, w2: 3.5}
        y11: {w1: 6.5, w2: 2.5}
        y12: {w1: 8.5, w2: 1}
      patterns:
        - {inputs: [1.3, 0.8]}
        - {inputs: [3.1, 0.4]}
        - {inputs: [3.1, 3.1]}
        - {inputs: [5, 0.4]}
        - {inputs: [1.2, 5.6]}
        - {inputs: [0.7, 2.8]}
        - {inputs: [11.1, 5.3]}
        - {inputs: [15.2, 5.6]}
        - {inputs: [8.9, 0.7]}
        - {inputs: [13.2, 0.7]}
        - {inputs: [7, 0.4]}
        - {inputs: [3, 5.3]}
        - {inputs: [9, 3]}
        - {inputs: [15.3, 2.8]}
        - {inputs: [6.7, 2.7]}
        - {inputs: [7, 5.4]}
        - {inputs: [14.9, 0.8]}
        - {inputs: [13.1, 3.2]}
        - {inputs: [5.3, 5.5]}
        - {inputs: [10.9, 0.3]}
        - {inputs: [5.1, 3.3]}
        - {inputs: [11, 3.3]}
        - {inputs: [13.2, 5.7]}
        - {inputs: [8.8, 5.2]}
    try:
      radius: [0, 0.5, 2, 20]
    goal: {crossings: 0, loss: "< 4"}
    watch: [crossings, loss]
    show: [trials, clusters]
    hints:
      - en: With a radius under 1 no neighbour is pulled, so the links mean nothing.
        es: >-
          Con un radio menor que 1 no se arrastra a ninguna vecina, y los eslabones no significan
          nada.
      - en: Some pull is needed, but not on the whole mesh to the very end.
        es: Hace falta arrastrar algo, pero no toda la malla hasta el final.
    replies:
      - if: {radius: 20}
        say:
          en: >-
            Every neuron follows every winner, so they all end up in one spot, with a loss of
            {loss}.
          es: >-
            Todas las neuronas siguen a cada ganadora, así que acaban en un mismo punto, con una
            pérdida de {loss}.
      - say:
          en: >-
            No neighbour is that near. The neurons have spread over the patterns, but out of
            order. Crossings: {crossings}.
          es: >-
            Ninguna vecina está tan cerca. Las neuronas se repartieron entre los patrones, pero en
            desorden. Cruces: {crossings}.
    then:
      en: >-
        The mesh has unfolded over the data, so that neighbouring neurons win patterns that are
        alike. This is Kohonen's map. It does the same for data that has too many inputs to draw,
        and so lays them out on a page.
      es: >-
        La malla se desplegó sobre los datos, y las neuronas vecinas ganan patrones parecidos. Es
        el mapa de Kohonen. Hace lo mismo con datos que tienen demasiadas entradas para
        dibujarlos, y así los ordena en una hoja.
    word: map

  - name: afresh
    say:
      en: >-
        New numbers, and no chart. Each row gives a neuron's two weights. They compete for the
        pattern ({x1}, {x2}), with a rate of {rate}. What is the winner's w1 after it has moved?
      es: >-
        Números nuevos, y sin gráfica. Cada fila da los dos pesos de una neurona. Compiten por el
        patrón ({x1}, {x2}), con una tasa de {rate}. ¿Cuánto vale el w1 de la ganadora después de
        moverse?
    given:
      x1: [6, 7]
      x2: [1, 2]
      rate: [0.1, 0.2, 0.4]
      y1.w1: [5.5, 8.5]
      y1.w2: [7, 8]
      y2.w1: [3, 4, 9]
      y2.w2: [2, 3]
      y3.w1: [-1.5, 0.5]
      y3.w2: [1, 2]
    with: {steps: 1}
    predict: y2.w1
    captions:
      answer: {en: new w1, es: nuevo w1}
    show: weight-table
    hints:
      - en: First find the nearest neuron. Then new weight = weight + rate·(input - weight).
        es: >-
          Busca primero la neurona más cercana. Después, peso nuevo = peso + tasa·(entrada -
          peso).
      - en: y2 wins. Work out {y2.w1} + {rate}·({x1} - {y2.w1}).
        es: Gana y2. Calcula {y2.w1} + {rate}·({x1} - {y2.w1}).
    replies:
      - if: {answer: "{y1.w1} + {rate}*({start.x1} - {y1.w1})"}
        say:
          en: >-
            You moved y1. Counting both inputs, its squared distance is {start.y1.net}, and
            another's is less.
          es: >-
            Moviste y1. Contando las dos entradas, su distancia al cuadrado es {start.y1.net}, y
            hay otra menor.
      - if: {answer: "{y3.w1} + {rate}*({start.x1} - {y3.w1})"}
        say:
          en: >-
            You moved y3. Counting both inputs, its squared distance is {start.y3.net}, and
            another's is less.
          es: >-
            Moviste y3. Contando las dos entradas, su distancia al cuadrado es {start.y3.net}, y
            hay otra menor.
      - if: {answer: "{start.y2.w1} + {rate}*{start.x1}"}
        say:
          en: You added rate·input. The winner moves by rate·(input - weight).
          es: Sumaste tasa·entrada. La ganadora se mueve tasa·(entrada - peso).
    then:
      en: >-
        y2 wins, and its w1 goes from {start.y2.w1} to {y2.w1}. The other two stay where they
        were.
      es: Gana y2, y su w1 pasa de {start.y2.w1} a {y2.w1}. Las otras dos se quedan donde estaban.

opens: kohonen
closing:
  en: >-
    Watch a map unfold by itself: on the training screen, space takes a step and the key “e” a
    whole epoch. Esc comes back here.
  es: >-
    Mira cómo se despliega un mapa: en la pantalla de entrenamiento, espacio da un paso y la tecla
    «e», una época entera. Con esc vuelves aquí.
