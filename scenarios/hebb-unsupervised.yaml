title: {en: Hebb with no teacher, es: Hebb sin supervisión}
description:
  en: >-
    No targets at all: the neuron reinforces its own answers, and comes to tell two groups
    apart.
  es: >-
    Sin salidas deseadas: la neurona refuerza sus propias respuestas y llega a distinguir dos
    grupos.
rule: hebb
update: output
bias: none
rate: 0.5
max_epochs: 2
weights: {w1: -0.5, w2: 1}
patterns:
  - {inputs: [2, 2]}
  - {inputs: [-2, -1.5]}
  - {inputs: [3, 1]}
  - {inputs: [-1, -2]}
  - {inputs: [1, 2.5]}
  - {inputs: [-3, -1]}
notes:
  0:
    en: >-
      Nobody tells this neuron the right answer. It uses its own output in place of a target, so
      each pattern pulls the weights towards itself or pushes them away.
    es: >-
      Nadie le dice a esta neurona la respuesta correcta. Usa su propia salida como salida
      deseada, y cada patrón atrae los pesos hacia sí o los aleja.
  end:
    en: >-
      The arrow w points roughly in the direction in which the patterns spread most.
    es: >-
      La flecha w apunta más o menos hacia donde más se dispersan los patrones.
