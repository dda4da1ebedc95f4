# Numbers from the Spanish Wikipedia, Perceptrón, the NAND table.
title: NAND (Wikipedia)
description:
  en: >-
    A bias and a threshold of 0.5, stopping at four right in a row. Numbers from the Spanish
    Wikipedia's article Perceptrón.
  es: >-
    Con sesgo y un umbral de 0.5; se detiene tras cuatro aciertos seguidos. Datos del artículo
    Perceptrón de la Wikipedia en español.
tie: low
threshold: 0.5
stop: clean-run
rate: 0.1
weights: zeros
patterns:
  - {inputs: [0, 0], target: 1}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 0}
