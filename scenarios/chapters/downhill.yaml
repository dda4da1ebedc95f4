title: {en: Downhill, es: Cuesta abajo}
description:
  en: >-
    A way to learn that will work for any network: measure how wrong it is, and nudge each weight
    the way that helps.
  es: >-
    Una forma de aprender que servirá para cualquier red: medir cuánto se equivoca y mover cada
    peso hacia donde mejora.
scenario:
  rule: delta
  rate: 0.05
  decimals: 3
  weights: {w0: 0, w1: 0.5}
  patterns:
    - {inputs: [-2], target: -1.9}
    - {inputs: [1], target: 2.7}
    - {inputs: [-1], target: -0.6}
    - {inputs: [2], target: 3.9}
    - {inputs: [0], target: 1.1}
tasks:
  - name: fit
    say:
      en: >-
        This neuron predicts a quantity: its output is simply its net, w0 + w1·x1, which is a
        line. The “miss” says how far that line is from five points. Bring it under 0.1.
      es: >-
        Esta neurona predice una cantidad: su salida es su propia neta, w0 + w1·x1, que es una
        recta. El «desajuste» dice cuánto se aleja esa recta de cinco puntos. Déjalo por debajo de
        0.1.
    set:
      w0: {from: -2, to: 3, by: 0.25}
      w1: {from: -1, to: 3, by: 0.25}
    goal: {loss: "< 0.1"}
    watch: loss
    show: misses
    hints:
      - en: >-
          w0 raises the whole line, and w1 tilts it. Change one for as long as the miss falls, and
          then the other.
        es: >-
          w0 sube toda la recta y w1 la inclina. Cambia uno mientras el desajuste baje, y después
          el otro.
      - en: >-
          The middle point is at a height of about 1, and the points rise about 1.5 for each step
          to the right.
        es: >-
          El punto del medio está a una altura de 1, más o menos, y los puntos suben cerca de 1.5
          por cada paso a la derecha.
    replies:
      - if: {loss: "> {start.loss}"}
        say:
          en: The miss has grown from {start.loss} to {loss}. Try the other way.
          es: El desajuste creció de {start.loss} a {loss}. Prueba hacia el otro lado.
      - say:
          en: >-
            Better: the miss is down from {start.loss} to {loss}. It can go under 0.1.
          es: >-
            Mejor: el desajuste bajó de {start.loss} a {loss}. Puede quedar por debajo de 0.1.
    then:
      en: >-
        That number is each point's error, squared, and then averaged. It is called the loss.
        Unlike a count of mistakes, it told you at every press whether you were getting warmer.
      es: >-
        Ese número es el promedio de los errores de los puntos, cada uno al cuadrado. Se llama
        pérdida. A diferencia de contar fallos, te decía en cada pulsación si ibas por buen
        camino.
    word: loss

  - name: nudge
    say:
      en: >-
        A program cannot see the chart, but it can nudge a weight and measure. Here w1 was raised
        by 0.1, and the loss fell. At that pace, how much does the loss change for each whole unit
        of w1?
      es: >-
        Un programa no ve la gráfica, pero puede mover un poco un peso y medir. Aquí w1 subió 0.1
        y la pérdida bajó. A ese ritmo, ¿cuánto cambia la pérdida por cada unidad entera de w1?
    with: {w1: "{w1} + 0.1"}
    predict: ({loss} - {start.loss})/0.1
    captions:
      answer: {en: change per unit, es: cambio por unidad}
    watch: loss
    show: [trials, misses]
    hints:
      - en: Take the new loss minus the old one. That was for 0.1 of w1.
        es: Resta la pérdida anterior de la nueva. Eso corresponde a 0.1 de w1.
      - en: Divide that change by 0.1, and keep its sign. You can type the whole sum.
        es: Divide ese cambio entre 0.1 y conserva el signo. Puedes escribir la cuenta entera.
    replies:
      - if: {answer: "{loss} - {start.loss}"}
        say:
          en: That is the change for 0.1 of w1. A whole unit is ten times as much.
          es: Ese es el cambio por 0.1 de w1. Una unidad entera es diez veces más.
      - if: {answer: "{start.loss} - {loss}"}
        say:
          en: >-
            That is how far it fell, for 0.1 of w1. A whole unit is ten such steps, and a fall has
            a minus sign.
          es: >-
            Eso es lo que bajó con 0.1 de w1. En una unidad caben diez pasos así, y una bajada
            lleva signo menos.
      - if: {answer: "({start.loss} - {loss})/0.1"}
        say:
          en: That is the right size. But the loss fell, so its change is negative.
          es: El tamaño es ese. Pero la pérdida bajó, así que su cambio es negativo.
    then:
      en: >-
        This is the slope of the loss along w1. It is negative, so raising w1 lowers the loss. A
        positive slope would say: lower w1.
      es: >-
        Esta es la pendiente de la pérdida a lo largo de w1. Es negativa, así que subir w1 baja la
        pérdida. Una pendiente positiva diría: baja w1.
    word: slope

  - name: fog
    say:
      en: >-
        Think of the loss as the height of a hill, in fog: you know only the slope under your
        feet. Walk w1 to the lowest place. The chart marks where you have been.
      es: >-
        Imagina que la pérdida es la altura de una ladera, con niebla: solo conoces la pendiente
        bajo tus pies. Lleva w1 al punto más bajo. La gráfica marca por dónde has pasado.
    given: {w0: 1, w1: 3}
    set:
      w1: {from: -0.5, to: 3.5, by: 0.25}
    goal: {slope.w1: ["> -0.5", "< 0.5"]}
    watch: slope.w1
    hill: {w1: [-0.5, 3.5]}
    hints:
      - en: >-
          Always go against the slope: left if it is positive, right if it is negative.
        es: >-
          Ve siempre en contra de la pendiente: a la izquierda si es positiva, a la derecha si es
          negativa.
      - en: At the bottom the ground is level, and the slope is nearly 0.
        es: En el fondo el suelo es plano y la pendiente es casi 0.
    replies:
      - if: {slope.w1: "> 0"}
        say:
          en: >-
            The slope is {slope.w1}: the ground still rises to the right, so it is lower to the
            left.
          es: >-
            La pendiente es {slope.w1}: el suelo aún sube hacia la derecha, así que baja hacia la
            izquierda.
      - say:
          en: >-
            The slope is {slope.w1}: you have passed the bottom, and are climbing the other side.
          es: >-
            La pendiente es {slope.w1}: pasaste el fondo y estás subiendo por el otro lado.
    then:
      en: >-
        The fog lifts: the loss is a valley. The slope shrank as you neared the bottom, so it
        tells you both which way to go and how boldly.
      es: >-
        Se levanta la niebla: la pérdida es un valle. La pendiente se redujo al acercarte al
        fondo, así que te dice hacia dónde ir y también con cuánta decisión.

  - name: both
    say:
      en: >-
        Each weight has a slope of its own, measured with the other held still. Both weights will
        now move by 0.5 at once. Which move lowers the loss most?
      es: >-
        Cada peso tiene su propia pendiente, que se mide dejando quieto el otro. Ahora los dos
        pesos se van a mover 0.5 a la vez. ¿Qué movimiento baja más la pérdida?
    given: {w0: 2.5, w1: 0.5}
    choose:
      - say: {en: Raise both, es: Subir los dos}
        with: {w0: "{w0} + 0.5", w1: "{w1} + 0.5"}
        holds: &best {loss: "< {start.loss}/2"}
        reply:
          en: >-
            The loss goes from {start.loss} to {loss}. w1 went downhill, but w0's slope was
            positive, so it climbed.
          es: >-
            La pérdida pasa de {start.loss} a {loss}. w1 fue cuesta abajo, pero la pendiente de w0
            era positiva, y subió la cuesta.
      - say:
          en: Raise w0, lower w1
          es: Subir w0 y bajar w1
        with: {w0: "{w0} + 0.5", w1: "{w1} - 0.5"}
        holds: *best
        reply:
          en: >-
            The loss goes from {start.loss} to {loss}. Following the slopes' signs leads straight
            uphill.
          es: >-
            La pérdida pasa de {start.loss} a {loss}. Seguir el signo de las pendientes lleva
            directo cuesta arriba.
      - say:
          en: Lower w0, raise w1
          es: Bajar w0 y subir w1
        with: {w0: "{w0} - 0.5", w1: "{w1} + 0.5"}
        holds: *best
      - say: {en: Lower both, es: Bajar los dos}
        with: {w0: "{w0} - 0.5", w1: "{w1} - 0.5"}
        holds: *best
        reply:
          en: >-
            The loss goes from {start.loss} to {loss}. w0 went downhill, but w1's slope was
            negative, so it climbed.
          es: >-
            La pérdida pasa de {start.loss} a {loss}. w0 fue cuesta abajo, pero la pendiente de w1
            era negativa, y subió la cuesta.
    watch: [start.slope.w0, start.slope.w1, loss]
    show: misses
    hints:
      - en: Take one weight at a time, as you did in the fog.
        es: Piensa en un peso cada vez, como hiciste en la niebla.
      - en: Each weight should go against the sign of its own slope.
        es: Cada peso debe ir en contra del signo de su propia pendiente.
    then:
      en: >-
        The loss falls from {start.loss} to {loss}. The list of slopes, one for each weight, is
        called the gradient. It points uphill, so we step against it: new weight = weight -
        rate·slope. That is gradient descent.
      es: >-
        La pérdida baja de {start.loss} a {loss}. La lista de pendientes, una por peso, se llama
        gradiente. Apunta cuesta arriba, así que avanzamos en su contra: peso nuevo = peso -
        tasa·pendiente. Es el descenso por gradiente.
    word: gradient

  - name: overshoot
    say:
      en: >-
        Now the neuron goes down by itself, in three steps of -rate·slope. A higher rate gets
        there sooner, up to a point. Find a rate so high that it ends up worse than it began.
        Enter trains it.
      es: >-
        Ahora la neurona baja sola, en tres pasos de -tasa·pendiente. Con una tasa más alta llega
        antes, hasta cierto punto. Busca una tasa tan alta que termine peor que al empezar. Intro
        la entrena.
    # With two patterns in a batch, the delta rule's step is exactly -rate·slope.
    scenario: &valley
      bias: none
      batch: true
      stop: limit
      max_epochs: 3
      weights: {w1: 0.5}
      patterns:
        - {inputs: [1], target: 1.5}
        - {inputs: [2], target: 3}
    try:
      rate: [0.02, 0.1, 0.2, 0.35, 0.45]
    goal: {loss: "> {start.loss}"}
    watch: loss
    show: trials
    hill: {w1: [-0.5, 3.5]}
    hints:
      - en: What happens if a step is so long that it lands on the far side of the valley?
        es: ¿Qué pasa si un paso es tan largo que cae al otro lado del valle?
      - en: Keep raising the rate, until each step lands higher than it took off.
        es: Sigue subiendo la tasa hasta que cada paso caiga más arriba que el anterior.
    replies:
      - if: {rate: "< 0.2"}
        say:
          en: With {rate} it creeps down one side, and the loss falls from {start.loss} to {loss}.
          es: Con {rate} baja despacio por un lado, y la pérdida pasa de {start.loss} a {loss}.
      - if: {rate: 0.2}
        say:
          en: With {rate} it happens to land on the very bottom in one step. Go higher.
          es: Con {rate} resulta que cae justo en el fondo con un solo paso. Sube más.
      - say:
          en: >-
            With {rate} it jumps across the valley at each step, but lands a little lower each
            time.
          es: Con {rate} salta el valle en cada paso, pero cada vez cae un poco más abajo.
    then:
      en: >-
        Each step lands higher up the far side, where the slope is steeper and the next step
        longer still. The loss grew from {start.loss} to {loss}. If a loss ever blows up, lower
        the rate.
      es: >-
        Cada paso cae más arriba en el otro lado, donde la pendiente es mayor y el paso siguiente
        aún más largo. La pérdida creció de {start.loss} a {loss}. Si alguna vez se dispara, baja
        la tasa.

  - name: afresh
    say:
      en: >-
        New numbers. A weight is at {w1}, the slope of the loss there is {slope.w1}, and the rate
        is {rate}. Where does one step of gradient descent take that weight?
      es: >-
        Números nuevos. Un peso vale {w1}, la pendiente de la pérdida allí es {slope.w1} y la tasa
        es {rate}. ¿Adónde lleva a ese peso un paso de descenso por gradiente?
    scenario: *valley
    given: {w1: [-0.3, 0.3, 2.3, 2.7, 3.1], rate: [0.05, 0.1, 0.15]}
    with: {epochs: 1}
    predict: w1
    captions:
      answer: {en: new weight, es: peso nuevo}
    hints:
      - {en: New weight = weight - rate·slope., es: Peso nuevo = peso - tasa·pendiente.}
      - en: Work out {w1} - {rate}·{slope.w1}.
        es: Calcula {w1} - {rate}·{slope.w1}.
    replies:
      - if: {answer: "{start.w1} + {rate}*{start.slope.w1}"}
        say:
          en: That goes with the slope, which is uphill. Step against it.
          es: Eso va a favor de la pendiente, o sea, cuesta arriba. Avanza en su contra.
      - if: {answer: "{start.w1} - {start.slope.w1}"}
        say:
          en: You left out the rate. The step is the slope times {rate}.
          es: Te faltó la tasa. El paso es la pendiente por {rate}.
    then:
      en: >-
        It goes to {w1}. Raising a weight raises the output by its input, so the slope of error²
        is -2·error·input. Going against it comes to adding rate·error·input, give or take that 2:
        the perceptron's rule again.
      es: >-
        Va a {w1}. Subir un peso sube la salida según su entrada, así que la pendiente de error²
        es -2·error·entrada. Ir en su contra equivale a sumar tasa·error·entrada, salvo por ese 2:
        otra vez la regla del perceptrón.

opens: line-fit
closing:
  en: >-
    Watch gradient descent fit those five points: on the training screen, the key “a” plays it,
    and “v” leads to the Error view, which is the valley seen from above. Esc comes back here.
  es: >-
    Mira cómo el descenso por gradiente ajusta esos cinco puntos: en la pantalla de entrenamiento,
    la tecla «a» lo reproduce y «v» lleva a la vista Error, que es el valle visto desde arriba.
    Con esc vuelves aquí.
