title: {en: Cloud of points, es: Nube de puntos}
description:
  en: >-
    Twenty made-up points in two classes. Press a and watch the line find its way between them.
  es: >-
    Veinte puntos inventados, de dos clases. Pulsa a y mira cómo la recta se abre camino entre
    ellos.
rate: 0.1
weights: {w0: 0.3, w1: 0.2, w2: -0.4}
patterns:
  - {inputs: [0.5, 0.5], target: A}
  - {inputs: [4.2, 1.0], target: B}
  - {inputs: [2.6, 1.7], target: A}
  - {inputs: [4.8, 2.6], target: B}
  - {inputs: [2.0, 1.2], target: A}
  - {inputs: [2.9, 3.2], target: B}
  - {inputs: [0.5, 1.2], target: A}
  - {inputs: [4.2, 3.2], target: B}
  - {inputs: [1.2, 3.5], target: A}
  - {inputs: [3.7, 2.6], target: B}
  - {inputs: [1.3, 1.2], target: A}
  - {inputs: [4.2, 2.6], target: B}
  - {inputs: [1.3, 1.9], target: A}
  - {inputs: [3.2, 4.3], target: B}
  - {inputs: [2.0, 0.6], target: A}
  - {inputs: [4.5, 5.1], target: B}
  - {inputs: [3.5, 0.6], target: A}
  - {inputs: [4.8, 4.0], target: B}
  - {inputs: [0.5, 3.2], target: A}
  - {inputs: [3.4, 3.6], target: B}
