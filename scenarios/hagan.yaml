# Numbers from course notes reworking Hagan et al., Neural Network Design, chapter 4.
title: {en: No bias (Hagan), es: Sin sesgo (Hagan)}
description:
  en: >-
    With no bias the line must pass through the origin, so it can only turn. After Hagan et al.,
    Neural Network Design, chapter 4.
  es: >-
    Sin sesgo la recta pasa por el origen, así que solo puede girar. Según Hagan et al., Neural
    Network Design, capítulo 4.
bias: none
weights: {w1: 1, w2: -0.8}
patterns:
  - {inputs: [1, 2], target: 1}
  - {inputs: [-1, 2], target: 0}
  - {inputs: [0, -1], target: 0}
