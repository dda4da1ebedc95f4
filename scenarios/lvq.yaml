title: {en: Prototypes (LVQ), es: Prototipos (LVQ)}
description:
  en: >-
    Competing neurons with a teacher. Each stands for a class, and a class that lies in two places
    gets two.
  es: >-
    Neuronas que compiten, con maestro. Cada una representa una clase, y la clase que está en dos
    sitios tiene dos.
rule: lvq
prototypes: [A, B, A]
rate: 0.25
max_epochs: 3
weights:
  y1: {w1: 5, w2: 5}
  y2: {w1: 7, w2: 1}
  y3: {w1: 11, w2: 4}
patterns:
  - {inputs: [1, 3], target: A}
  - {inputs: [6, 5], target: B}
  - {inputs: [13, 2], target: A}
  - {inputs: [7, 3], target: B}
  - {inputs: [2, 5], target: A}
  - {inputs: [12, 5], target: A}
  - {inputs: [8, 4], target: B}
  - {inputs: [2, 1], target: A}
  - {inputs: [14, 4], target: A}
  - {inputs: [7, 6], target: B}
notes:
  0:
    en: >-
      y1 and y3 stand for class A, and y2 for B. A pattern gets the class of the nearest neuron.
      Press space.
    es: >-
      y1 e y3 representan la clase A, e y2 la B. Un patrón recibe la clase de la neurona más
      cercana. Pulsa espacio.
  1:
    en: y1 wins, and it is of the pattern's class, so it moves towards the pattern.
    es: Gana y1, que es de la clase del patrón, así que se acerca a él.
  2:
    en: y1 wins again, but this pattern is a B, so y1 moves away from it. Press a to watch.
    es: Vuelve a ganar y1, pero este patrón es una B, así que y1 se aleja de él. Pulsa a para verlo.
  end:
    en: B lies between two groups of A, which no single line could part.
    es: B queda entre dos grupos de A, algo que una sola recta no podría separar.
