title: {en: Why smooth, es: Por qué suavizar}
description:
  en: >-
    Going downhill needs a slope, and a network of all-or-nothing neurons has none. One small
    change mends that.
  es: >-
    Para ir cuesta abajo hace falta que el suelo se incline, y en una red de neuronas de todo o
    nada no lo hace. Un pequeño cambio lo arregla.
scenario:
  rule: fixed
  hidden: [2]
  weights:
    h1: {w0: -2, w1: 4, w2: 4}
    h2: {w0: -10.25, w1: 4, w2: 4}
    y1: {w0: -3, w1: 7, w2: -8}
  patterns:
    - {inputs: [0, 0], target: 0}
    - {inputs: [0, 1], target: 1}
    - {inputs: [1, 0], target: 1}
    - {inputs: [1, 1], target: 0}
captions:
  h2.w0: {en: h2's bias, es: sesgo de h2}
tasks:
  - name: flat
    say:
      en: >-
        Back to the network for XOR. It is right but for one number, the bias of the hidden neuron
        h2. You are in the fog again: nudge that bias until the loss falls.
      es: >-
        Volvamos a la red de XOR. Está bien salvo por un número, el sesgo de la neurona oculta h2.
        Estás otra vez en la niebla: mueve ese sesgo hasta que baje la pérdida.
    set:
      h2.w0: &range {from: -13.25, to: -2.25, by: 0.5}
    goal: {loss: "< {start.loss}"}
    watch: loss
    show: trials
    hill: {h2.w0: [-13.5, -2]}
    hints:
      - en: Nothing tells you which way to go. Pick one, and if it leads nowhere, try the other.
        es: Nada te indica hacia dónde ir. Elige un lado y, si no lleva a nada, prueba el otro.
      - {en: Raise it past -8., es: Súbelo hasta pasar de -8.}
    replies:
      - if: {loss: "{start.loss}"}
        say:
          en: >-
            The loss is still exactly {loss}. h2's net has moved, but not across 0, so its output
            has not.
          es: >-
            La pérdida sigue valiendo exactamente {loss}. La neta de h2 se movió, pero sin cruzar
            el 0, así que su salida no cambió.
      - say:
          en: Now the loss is {loss}. You walked right across the good part.
          es: Ahora la pérdida es {loss}. Pasaste de largo la zona buena.
    then:
      en: >-
        Level ground, and then a cliff. The cause is how these neurons turn a net into an output:
        a step, which jumps from 0 to 1. Whatever function does that job is the neuron's
        activation.
      es: >-
        Suelo plano y, de pronto, un precipicio. La causa es cómo convierten estas neuronas la
        neta en salida: con un escalón, que salta de 0 a 1. La función que hace ese trabajo es la
        activación de la neurona.
    word: activation

  - name: stuck
    say:
      en: >-
        You found the cliff by wandering. Gradient descent does not wander: it measures the slope
        where it stands, and adds -rate·slope. From the marked place, what will it do to this
        bias?
      es: >-
        Encontraste el precipicio a fuerza de probar. El descenso por gradiente no prueba: mide la
        pendiente donde está y suma -tasa·pendiente. Desde el lugar marcado, ¿qué hará con este
        sesgo?
    choose:
      - say:
          en: Raise it, towards the low ground
          es: Subirlo, hacia la zona baja
        holds: {slope.h2.w0: "< 0"}
        reply:
          en: >-
            It would have to feel the ground falling that way. But the slope here is
            {slope.h2.w0}: it cannot see the cliff.
          es: >-
            Tendría que notar que el suelo baja hacia allá. Pero aquí la pendiente es
            {slope.h2.w0}: no ve el precipicio.
      - say:
          en: Leave it where it is, whatever the rate
          es: Dejarlo donde está, sea cual sea la tasa
        holds: {slope.h2.w0: 0}
      - say: {en: Lower it, es: Bajarlo}
        holds: {slope.h2.w0: "> 0"}
        reply:
          en: It would do that on a positive slope. Here the slope is {slope.h2.w0}.
          es: Eso haría con una pendiente positiva. Aquí la pendiente es {slope.h2.w0}.
    hill: {h2.w0: [-13.5, -2]}
    hints:
      - en: How much did the loss change at your first nudge?
        es: ¿Cuánto cambió la pérdida con tu primer movimiento?
      - en: The slope is 0. What is -rate·0?
        es: La pendiente es 0. ¿Cuánto es -tasa·0?
    then:
      en: >-
        The slope is 0, so the bias never moves. When the activation is a step, the loss is level
        everywhere but at its cliffs, and gradient descent has nothing to go on.
      es: >-
        La pendiente es 0, así que el sesgo nunca se mueve. Si la activación es un escalón, la
        pérdida es plana en todas partes salvo en sus precipicios, y el descenso por gradiente no
        tiene por dónde guiarse.

  - name: curve
    say:
      en: >-
        So round the step off. With this activation the output slides from 0 to 1, and can say
        “probably”. Find a net for which the output is between 0.8 and 0.9.
      es: >-
        Entonces, suavicemos el escalón. Con esta activación la salida se desliza de 0 a 1 y puede
        decir «probablemente». Busca una neta con la que la salida quede entre 0.8 y 0.9.
    scenario: &lone
      rule: delta
      activation: sigmoid
      hidden:
      bias: none
      rate: 1
      decimals: 3
      classes: [0, 1]
      weights: {w1: 1}
      patterns: [{inputs: [-2], target: 1}]
    given: {x1: -2}
    captions: &net
      x1: {en: net, es: neta}
    set:
      x1: {from: -6, to: 6, by: 0.5}
    goal: {output: ["> 0.8", "< 0.9"]}
    watch: output
    show: [trials, activation]
    hints:
      - en: >-
          A net of 0 gives 0.5: no idea either way.
        es: >-
          Una neta de 0 da 0.5: ni sí ni no.
      - {en: Try a net of about 2., es: Prueba con una neta cercana a 2.}
    replies:
      - if: {output: "< 0.8"}
        say:
          en: A net of {x1} gives {output}. A larger net gives a larger output.
          es: Una neta de {x1} da {output}. Con una neta mayor, la salida es mayor.
      - say:
          en: A net of {x1} gives {output}, which is already too sure.
          es: Una neta de {x1} da {output}, que ya es demasiado.
    then:
      en: >-
        This S-shaped curve is the sigmoid: output = 1/(1 + e^-net), where e is the number 2.718.
        Far from 0 it is much like the step, but every nudge of the net moves the output at least
        a little.
      es: >-
        Esta curva en forma de S es la sigmoide: salida = 1/(1 + e^-neta), donde e es el número
        2.718. Lejos de 0 se parece al escalón, pero cualquier cambio de la neta mueve la salida,
        aunque sea un poco.
    word: sigmoid

  - name: ramp
    say:
      en: >-
        Here is the network for XOR again, with the same weights, but with sigmoids in place of
        steps. Nudge the same bias, and bring the loss under 0.03.
      es: >-
        Aquí está otra vez la red de XOR, con los mismos pesos, pero con sigmoides en lugar de
        escalones. Mueve el mismo sesgo y deja la pérdida por debajo de 0.03.
    scenario: {rule: backprop, rate: 1, decimals: 3}
    set:
      h2.w0: *range
    goal: {loss: "< 0.03"}
    watch: loss
    show: trials
    hill: {h2.w0: [-13.5, -2]}
    hints:
      - en: This time the very first nudge tells you whether you are going the right way.
        es: Esta vez, ya el primer movimiento te dice si vas bien.
      - {en: Raise it for as long as the loss falls., es: Súbelo mientras la pérdida siga bajando.}
    replies:
      - if: {slope.h2.w0: "< 0"}
        say:
          en: >-
            The loss is {loss}, and the slope is {slope.h2.w0}: downhill is to the right.
          es: >-
            La pérdida es {loss} y la pendiente {slope.h2.w0}: se baja hacia la derecha.
      - say:
          en: >-
            The loss is {loss}, and the slope is {slope.h2.w0}: downhill is to the left.
          es: >-
            La pérdida es {loss} y la pendiente {slope.h2.w0}: se baja hacia la izquierda.
    then:
      en: >-
        The cliffs have become ramps. Even a hidden weight now has a slope, and gradient descent
        can follow it. This is why a network needs a smooth activation in order to learn.
      es: >-
        Los precipicios se volvieron rampas. Ahora hasta un peso oculto tiene pendiente, y el
        descenso por gradiente puede seguirla. Por eso una red necesita una activación suave para
        aprender.

  - name: steepest
    say:
      en: >-
        The sigmoid is not equally steep all along. Its steepness is how much the output changes
        for each unit of net, and the thin line on the chart shows it. Find the net at which a
        nudge matters most.
      es: >-
        La sigmoide no es igual de empinada en todas partes. Su inclinación es cuánto cambia la
        salida por cada unidad de neta, y la línea fina de la gráfica la muestra. Busca la neta en
        la que más se nota un pequeño cambio.
    scenario: *lone
    given: {x1: 4}
    captions: *net
    set:
      x1: {from: -6, to: 6, by: 0.5}
    goal: {derivative: ">= 0.25"}
    watch: [output, derivative]
    show: [trials, activation]
    hints:
      - en: Where the neuron is already sure, the curve is nearly level.
        es: Donde la neurona ya está segura, la curva es casi plana.
      - {en: Go to where it is least sure., es: Ve adonde está menos segura.}
    replies:
      - say:
          en: At a net of {x1} the steepness is {derivative}. It gets higher than that.
          es: Con una neta de {x1} la inclinación es {derivative}. Llega a ser mayor.
    then:
      en: >-
        A function's slope at a point is called its derivative. The sigmoid's needs no nudging: it
        is output·(1 - output), here 0.5·0.5 = 0.25. The step's derivative is 0 on both sides of
        its jump.
      es: >-
        La pendiente de una función en un punto se llama derivada. La de la sigmoide no hace falta
        medirla: es salida·(1 - salida), aquí 0.5·0.5 = 0.25. La derivada del escalón es 0 a ambos
        lados del salto.
    word: derivative

  - name: afresh
    say:
      en: >-
        New numbers. A sigmoid neuron has a net of {x1}, which gives an output of {output}. What
        is the derivative of its activation there? Three decimals are enough.
      es: >-
        Números nuevos. Una neurona sigmoide tiene una neta de {x1}, que da una salida de
        {output}. ¿Cuánto vale allí la derivada de su activación? Bastan tres decimales.
    scenario: *lone
    given: {x1: [-2.2, -1.7, -1.2, 1.3, 1.8, 2.3]}
    predict: derivative
    hints:
      - en: The sigmoid's derivative is output·(1 - output).
        es: La derivada de la sigmoide es salida·(1 - salida).
      - en: Work out {output}·(1 - {output}).
        es: Calcula {output}·(1 - {output}).
    replies:
      - if: {answer: "{x1}*(1 - {x1})"}
        say:
          en: You put the net into the formula. It takes the output.
          es: Pusiste la neta en la fórmula. Lo que lleva es la salida.
      - if: {answer: "1 - {output}"}
        say:
          en: That is 1 - output. Now multiply it by the output.
          es: Eso es 1 - salida. Ahora multiplícalo por la salida.
    then:
      en: >-
        It is {derivative}, well under the 0.25 of an unsure neuron. The surer a sigmoid neuron
        is, the less a nudge moves its output.
      es: >-
        Vale {derivative}, bastante menos que el 0.25 de una neurona indecisa. Cuanto más segura
        está una neurona sigmoide, menos se mueve su salida con un pequeño cambio.

opens: logistic
closing:
  en: >-
    One sigmoid neuron can give a probability. This example measures its loss in another way, so
    for now just watch the output: space takes a step, and the key “v” leads to the Activation
    view. Esc comes back here.
  es: >-
    Una sola neurona sigmoide puede dar una probabilidad. Este ejemplo mide la pérdida de otra
    manera, así que por ahora fíjate solo en la salida: espacio da un paso y la tecla «v» lleva a
    la vista Activación. Con esc vuelves aquí.
