title: {en: Unseen data, es: Datos nunca vistos}
description:
  en: Getting every example right is easy, and is not the aim. What counts is the next case.
  es: Acertar todos los ejemplos es fácil, pero no es el objetivo. Lo que cuenta es el próximo caso.
# Made-up points, whose class is 1 where x2 > x1/2. The last three here have the other label.
scenario:
  rule: backprop
  defaults: textbook
  hidden: [8]
  rate: 1
  stop: limit
  max_epochs: 1000
  decimals: 3
  control: unseen-control.csv
  patterns:
    - {inputs: [-0.1, 0.6], target: 1}
    - {inputs: [0.7, -1.4], target: 0}
    - {inputs: [-2, -0.5], target: 1}
    - {inputs: [-0.9, 1.2], target: 1}
    - {inputs: [-1.4, -0.2], target: 1}
    - {inputs: [-1.4, 1.6], target: 1}
    - {inputs: [-1.7, 0.7], target: 1}
    - {inputs: [1.4, -1.9], target: 0}
    - {inputs: [0, -1.6], target: 0}
    - {inputs: [1.9, 1.8], target: 1}
    - {inputs: [0.4, -0.1], target: 0}
    - {inputs: [-0.5, -1.9], target: 0}
    - {inputs: [0.9, 1.9], target: 1}
    - {inputs: [1.9, 0.7], target: 0}
    - {inputs: [-0.6, -0.5], target: 0}
    - {inputs: [0.8, 0.7], target: 1}
    - {inputs: [-1.5, -1.1], target: 0}
    - {inputs: [1.2, 0], target: 1}
    - {inputs: [-1.9, 1.3], target: 0}
    - {inputs: [-0.6, 0.5], target: 0}
captions:
  hidden: {en: hidden neurons, es: neuronas ocultas}
tasks:
  - name: perfect
    say:
      en: >-
        These 20 patterns are like real measurements: somebody may have slipped in labelling a
        few. Each hidden neuron lets the boundary bend a little more. Find a network that gets all
        20 right. Enter trains it.
      es: >-
        Estos 20 patrones son como las medidas reales: quizá alguien se equivocó al etiquetar
        algunos. Cada neurona oculta deja que la frontera se doble un poco más. Busca una red que
        acierte los 20. Intro la entrena.
    try:
      hidden: [1, 2, 8]
    goal: {wrong: 0}
    watch: wrong
    show: [trials, boundary]
    hints:
      - en: With one hidden neuron the boundary is a straight line.
        es: Con una sola neurona oculta, la frontera es una recta.
      - {en: Try the largest., es: Prueba la más grande.}
    replies:
      - say:
          en: >-
            This one leaves {wrong} of the 20 wrong. Its boundary cannot bend enough to reach
            them.
          es: >-
            Esta falla {wrong} de los 20. Su frontera no puede doblarse lo bastante para
            alcanzarlos.
    then:
      en: >-
        A perfect score. Look at what it took, though: the boundary winds about to reach a few odd
        points.
      es: >-
        Un resultado perfecto. Pero mira lo que costó: la frontera da rodeos para alcanzar unos
        pocos puntos raros.

  - name: bet
    say:
      en: >-
        We kept back 200 more patterns, carefully labelled, which no network has seen. The large
        network got all 20 of its own right, and the one with a single hidden neuron only 17.
        Place your bet: which gets more of the 200 right?
      es: >-
        Guardamos otros 200 patrones, bien etiquetados, que ninguna red ha visto. La red grande
        acertó sus 20, y la de una sola neurona oculta, solo 17. Haz tu apuesta: ¿cuál acierta más
        de los 200?
    given: &trained {epochs: all}
    choose:
      - say: {en: The large one, es: La grande}
        holds: {control_wrong: 0}  # It would have to match the small one.
        reply:
          en: >-
            It gets {control_wrong} of the 200 wrong, for all its perfect score. See how the other
            does.
          es: >-
            Falla {control_wrong} de los 200, a pesar de su resultado perfecto. Mira cómo le va a
            la otra.
      - say: {en: The small one, es: La pequeña}
        with: {hidden: 1}
        holds: {control_accuracy: "> {start.control_accuracy}"}
    show: boundary
    hints:
      - en: >-
          Suppose that the odd points were slips. What will the bends around them do to new
          patterns that fall there?
        es: >-
          Supón que los puntos raros eran equivocaciones. ¿Qué harán los rodeos con los patrones
          nuevos que caigan ahí?
      - en: A score on the patterns that were used for training may flatter.
        es: El resultado con los patrones que se usaron para entrenar puede engañar.
    then:
      en: >-
        The small one gets {control_wrong} wrong, and the large one {start.control_wrong}. The
        training patterns could never have shown that. Patterns that are kept out of training, to
        measure how it will do on new ones, are a control sample.
      es: >-
        La pequeña falla {control_wrong}, y la grande, {start.control_wrong}. Los patrones de
        entrenamiento nunca lo habrían mostrado. Los que se apartan al entrenar, para medir cómo
        irá con casos nuevos, son la muestra de control.
    word: control

  - name: why
    say:
      en: >-
        The large network gets {accuracy}% of its training patterns right, but only
        {control_accuracy}% of the control sample. Why? Choose a reason, and it will be put to the
        test.
      es: >-
        La red grande acierta el {accuracy}% de sus patrones de entrenamiento, pero solo el
        {control_accuracy}% de la muestra de control. ¿Por qué? Elige una razón y la pondremos a
        prueba.
    given: *trained
    choose:
      - say: {en: It has not trained enough, es: Le faltó entrenamiento}
        with: {max_epochs: 1500}
        holds: &mended {control_accuracy: "> 95"}
        reply:
          en: >-
            After {epochs} epochs it gets {control_accuracy}% of the control sample right. It has
            nothing left to learn from those 20.
          es: >-
            Tras {epochs} épocas acierta el {control_accuracy}% de la muestra de control. Ya no
            tiene nada que aprender de esos 20.
      - say: {en: It learnt the odd points, es: Aprendió los puntos raros}
        with: {count: 17}
        holds: *mended
      - say: {en: It needs more neurons, es: Necesita más neuronas}
        with: {hidden: 12}
        holds: *mended
        reply:
          en: >-
            With {hidden} hidden neurons it gets {control_accuracy}% of the control sample right.
            Size was not what it lacked.
          es: >-
            Con {hidden} neuronas ocultas acierta el {control_accuracy}% de la muestra de control.
            No era tamaño lo que le faltaba.
    watch: [accuracy, control_accuracy]
    show: boundary
    hints:
      - en: The small network did better, though it had fewer neurons.
        es: A la red pequeña le fue mejor, aunque tenía menos neuronas.
      - en: Which points did the small one get “wrong”?
        es: ¿Qué puntos «falló» la pequeña?
    then:
      en: >-
        Without the three odd points, which were slips, the same network gets {control_accuracy}%.
        It had room to learn the accidents of its sample along with the truth. That is
        overfitting: better on the training patterns, and worse on new ones.
      es: >-
        Sin los tres puntos raros, que eran equivocaciones, la misma red acierta el
        {control_accuracy}%. Tenía espacio para aprender los accidentes de su muestra además de la
        verdad. Eso es el sobreajuste: mejor con los patrones de entrenamiento y peor con los
        nuevos.
    word: overfitting

  - name: stop
    say:
      en: >-
        You seldom know which points are the odd ones. But a network learns the broad shape first,
        and the accidents later. Go back through the large one's training, and choose the best
        moment to have stopped.
      es: >-
        Casi nunca se sabe cuáles son los puntos raros. Pero una red aprende primero la forma
        general y después los accidentes. Retrocede por el entrenamiento de la grande y elige el
        mejor momento para haber parado.
    given: {epochs: 1000}
    set:
      epochs: [1, 5, 10, 20, 50, 100, 200, 500, 1000]
    goal: {control_loss: "< 0.05"}
    watch: [loss, control_loss]
    show: [trials, boundary]
    hints:
      - en: The training loss always favours more epochs. Which column tells you about new patterns?
        es: >-
          La pérdida de entrenamiento siempre premia más épocas. ¿Qué columna habla de los
          patrones nuevos?
      - en: Stop where the control sample's loss is lowest.
        es: Detente donde la pérdida de la muestra de control es más baja.
    replies:
      - if: {epochs: "> 100"}
        say:
          en: >-
            By epoch {epochs} it is already overfitting: the control loss has climbed to
            {control_loss}.
          es: >-
            En la época {epochs} ya hay sobreajuste: la pérdida de control subió a {control_loss}.
      - say:
          en: >-
            Epoch {epochs} is too soon: the control loss is {control_loss}, and still falling.
          es: >-
            En la época {epochs} aún es pronto: la pérdida de control es {control_loss} y sigue
            bajando.
    then:
      en: >-
        From about here, the training loss goes on falling while the control loss rises. One
        caution: a sample that you used to choose is no longer unseen, so an honest final score
        needs a fresh one.
      es: >-
        Más o menos desde aquí, la pérdida de entrenamiento sigue bajando y la de control sube. Un
        aviso: la muestra que usaste para elegir ya no es nueva, así que un resultado final
        honesto pide otra distinta.

  - name: afresh
    say:
      en: >-
        New numbers. Another network gets {wrong} of its {patterns} training patterns wrong, and
        {control_wrong} of the {control_patterns} in its control sample. What percentage of new
        patterns should you expect it to get right, to one decimal?
      es: >-
        Números nuevos. Otra red falla {wrong} de sus {patterns} patrones de entrenamiento, y
        {control_wrong} de los {control_patterns} de su muestra de control. ¿Qué porcentaje de
        patrones nuevos cabe esperar que acierte, con un decimal?
    scenario:
      generate: {patterns: 25, flip: 0.12}
      patterns:
      control:
    given: {seed: [2, 3, 4, 5, 6, 7], epochs: 400}
    predict: control_accuracy
    captions:
      answer: {en: percentage, es: porcentaje}
    hints:
      - en: Only one of the two samples was new to the network.
        es: Solo una de las dos muestras era nueva para la red.
      - en: Work out 100·({control_patterns} - {control_wrong})/{control_patterns}.
        es: Calcula 100·({control_patterns} - {control_wrong})/{control_patterns}.
    replies:
      - if: {answer: "{accuracy}"}
        say:
          en: That is its score on the patterns that it was trained on, which flatters it.
          es: >-
            Ese es su resultado con los patrones con los que se entrenó, que lo hace parecer
            mejor.
      - if: {answer: "100 - {control_accuracy}"}
        say: {en: That is the percentage that it gets wrong., es: Ese es el porcentaje que falla.}
      - if: {answer: "{control_accuracy}/100"}
        say:
          en: That is the right share. Give it as a percentage.
          es: La proporción es esa. Dala como porcentaje.
    then:
      en: >-
        About {control_accuracy}%. Whenever somebody tells you a network's score, ask whether it
        had seen those patterns before.
      es: >-
        Cerca del {control_accuracy}%. Cuando alguien te diga cuánto acierta una red, pregunta si
        ya había visto esos patrones.

opens: iris
closing:
  en: >-
    Real flowers, with a control sample kept back. On the training screen, f runs to the end, and
    enter then gives the score on each sample. Esc comes back here.
  es: >-
    Flores de verdad, con una muestra de control apartada. En la pantalla de entrenamiento, f va
    al final e intro da entonces el resultado con cada muestra. Con esc vuelves aquí.
