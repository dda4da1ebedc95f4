title: {en: Logistic regression, es: Regresión logística}
description:
  en: >-
    One sigmoid neuron whose output is a probability: here, of passing, from the hours of study
    and of practice.
  es: >-
    Una neurona sigmoide cuya salida es una probabilidad: aquí, la de aprobar según las horas de
    estudio y de práctica.
rule: delta
activation: sigmoid
loss: cross-entropy
rate: 0.5
weights: zeros
patterns:
  - {inputs: [3, 2], target: 1}
  - {inputs: [1, 0], target: 0}
  - {inputs: [1, 3], target: 1}
  - {inputs: [0, 2], target: 0}
  - {inputs: [4, 1], target: 1}
  - {inputs: [2, 0], target: 0}
notes:
  0:
    en: >-
      The output is the probability of a 1. With weights of 0 it is 0.5 everywhere: the neuron
      knows nothing yet. Press space.
    es: >-
      La salida es la probabilidad de un 1. Con los pesos a 0 vale 0.5 en todas partes: la
      neurona aún no sabe nada. Pulsa espacio.
  1:
    en: >-
      Each step goes against the gradient, the direction in which the cross-entropy grows
      fastest. The sigmoid's derivative cancels out, so delta is just the error, and the update
      looks like the perceptron's.
    es: >-
      Cada paso va contra el gradiente, la dirección en que más crece la entropía cruzada. La
      derivada de la sigmoide se cancela, así que delta es el propio error y la corrección se
      parece a la del perceptrón.
  2:
    en: >-
      The surer a wrong answer is, the larger the update. Press f to finish.
    es: >-
      Cuanto más segura es una respuesta equivocada, mayor es la corrección. Pulsa f para ir al
      final.
  end:
    en: >-
      On the line, the probability is 0.5. Further from it, the neuron is surer.
    es: >-
      Sobre la recta, la probabilidad es 0.5. Cuanto más lejos, más segura está la neurona.
